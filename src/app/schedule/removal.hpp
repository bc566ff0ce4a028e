#pragma once

#include <takt/app/detail/system.hpp>

// The half of removing a system that leaves its place in the schedule. `replace_system` uses it.
namespace takt::detail {

/// Binds `system` anew. Of its state it keeps the values that the new code asks for again, and the marks for which
/// `still_read` is true. If binding fails, the system is removed.
void replace_code(engine& app, system_record& system, system_maker make,
                  function_ref<bool(const page_table& marks)> still_read);

} // namespace takt::detail
