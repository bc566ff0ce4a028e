#pragma once

#include "bench.hpp"

namespace bench {

struct figure {
    std::string side;
    std::optional<double> value; ///< Empty when the peer is missing.
};

/// A row at one size.
struct measurement {
    std::size_t size = 0;
    double takt = 0;
    figure baseline;
    std::vector<figure> beside;
    std::vector<figure> others; ///< The baselines that lost, and the sides that are only printed.
};

std::vector<row>& rows();

/// Runs the sides in turn at `sizes[size_index]`. Throws if a side gives no sample or checksum, or checksums differ.
measurement measure(const row& measured, std::size_t size_index);

} // namespace bench
