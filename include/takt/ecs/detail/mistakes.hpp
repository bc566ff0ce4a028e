#pragma once

#include <takt/base/detail/config.hpp>

// A `static_assert` cannot put a type into its sentence. Using one of these undefined templates first makes the
// compiler's first error name both the mistake and the type.
namespace takt::mistake {

template <class T>
struct component_is_const_in_the_query_so_take_it_as_const;
template <class T>
struct component_is_not_declared_in_the_query_so_add_it;
template <class Body>
struct body_must_take_the_components_of_the_query_in_order;
template <class T>
struct component_is_named_twice;
template <class T>
struct not_a_component_use_a_movable_object_type;
template <class T>
struct component_is_kept_by_the_world_so_use_it_as_const;
template <class T>
struct type_needs_TAKT_TRAITS_tracked; // NOLINT(readability-identifier-naming)
template <class T>
struct type_needs_TAKT_DESCRIBE; // NOLINT(readability-identifier-naming)
template <class T>
struct missing_service_pass_an_implementation_to_the_app;
template <class T>
struct ambiguous_service_pass_only_one_implementation;
template <class T>
struct statically_bound_service_must_be_final;
template <class T>
struct not_a_system_parameter_use_query_commands_resource_or_service;
template <class T>
struct frame_system_cannot_write_state_make_it_const_or_use_on_tick;
template <class T>
struct parameter_is_for_frame_systems_only;
template <class T>
struct run_condition_can_only_read;

} // namespace takt::mistake

/// Stops the compilation of the `if constexpr` branch that it stands in.
#define TAKT_DETAIL_MISTAKE(name, type, sentence)                                                                      \
    [[maybe_unused]] ::takt::mistake::name<type> named;                                                                \
    static_assert(::takt::detail::always_false<type>, sentence)
