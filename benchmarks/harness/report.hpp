#pragma once

#include "measure.hpp"

namespace bench {

enum class verdict : std::uint8_t { met, missed, missing };

verdict judge(const row& judged, const measurement& result);

std::string table_header();

/// The table's lines for one size. Only the first size shows the target and the verdict.
std::string table_lines(const row& shown, const measurement& result, bool first_size);

/// One object of the JSON array. A missing baseline is null.
std::string json_entry(const row& shown, const measurement& result);

} // namespace bench
