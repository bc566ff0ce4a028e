#pragma once

#include <takt/app/detail/system.hpp>

#include <memory>

// Makes a system that the schedule can run out of the tables that its C++ type was reduced to.
// Adding a system or a run condition uses it.
namespace takt::detail {

/// Binds the parameters in order, and then takes over the code.
[[nodiscard]] std::unique_ptr<system_base> bind_system(const system_code& code, binder& bind);

} // namespace takt::detail
