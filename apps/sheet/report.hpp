#pragma once

#include <takt/gfx/sprite_sheet.hpp>

#include <string>

/// Tables for a person.
std::string text_report(const takt::sprite_sheet& sheet);

/// The JSON that docs/sprites.md describes.
std::string json_report(const takt::sprite_sheet& sheet);
