#pragma once

#include <gtest/gtest.h>

#include <string_view>

namespace simulated {

inline testing::AssertionResult says(std::string_view text, std::string_view words) {
    return testing::AssertionResult(text.find(words) != std::string_view::npos) << "the text is: " << text;
}

} // namespace simulated
