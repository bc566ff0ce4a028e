#pragma once

#include <source_location>
#include <span>

/// The functions of `takt::math` over spans, with the same bits. They use the widest vectors that the processor has,
/// whatever the caller's compiler and flags.
///
///     takt::math::batch::sin(angles, heights);
///
/// All spans of a call have one size. `results` may be one of the others, but may not overlap them in any other way.
namespace takt::math::batch {

void sin(std::span<const float> radians, std::span<float> results,
         std::source_location where = std::source_location::current());
void cos(std::span<const float> radians, std::span<float> results,
         std::source_location where = std::source_location::current());
void tan(std::span<const float> radians, std::span<float> results,
         std::source_location where = std::source_location::current());
void asin(std::span<const float> x, std::span<float> results,
          std::source_location where = std::source_location::current());
void acos(std::span<const float> x, std::span<float> results,
          std::source_location where = std::source_location::current());
void atan2(std::span<const float> y, std::span<const float> x, std::span<float> results,
           std::source_location where = std::source_location::current());
void exp(std::span<const float> x, std::span<float> results,
         std::source_location where = std::source_location::current());
void log(std::span<const float> x, std::span<float> results,
         std::source_location where = std::source_location::current());
void pow(std::span<const float> bases, std::span<const float> exponents, std::span<float> results,
         std::source_location where = std::source_location::current());

} // namespace takt::math::batch
