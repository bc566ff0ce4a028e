#pragma once

// Who changed a value: it runs a kept tick again, one system at a time, and watches the value.
// The explorer asks it.

#include "inspect/subject.hpp"
#include "inspect/values/place.hpp"

namespace takt::detail::inspector {

struct writer {
    enum class kind : std::uint8_t {
        system,
        commands, ///< Those of `system`.
        app,      ///< Such as a level's reset.
        outside,  ///< A write between ticks.
    };

    kind by;
    std::string system;
    std::optional<std::string> before, after; ///< Nothing where there is no such value.
};

struct blame {
    std::optional<std::uint64_t> tick; ///< Nothing if none was asked for, and the value is the same in all.
    bool reproduced = true;            ///< The rerun ended with the value that the tick had left.
    std::vector<writer> writers;
};

/// Of the tick that led to `tick`, or else of the latest up to the present that changed the value. The app is idle and
/// not read-only. Afterwards it is as before: see `app_view::rehearse`.
result<blame> find_writers(subject& app, const place& where, std::optional<std::uint64_t> tick);

} // namespace takt::detail::inspector
