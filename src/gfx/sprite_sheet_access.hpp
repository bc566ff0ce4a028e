#pragma once

#include <takt/gfx/sprite_sheet.hpp>

// The order of an animation's frames, which a sheet keeps private.
// Only playback reads it.
namespace takt::detail {

struct sprite_sheet_access {
    static const sprite_cycle& cycle(const sprite_sheet& sheet, std::uint32_t animation) {
        require(animation < sheet.cycles_.size(), "an animation's index must be one of the sheet it is used with");
        return sheet.cycles_[animation];
    }
};

} // namespace takt::detail
