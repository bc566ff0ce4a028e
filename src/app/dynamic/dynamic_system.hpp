#pragma once

#include "app/engine.hpp"
#include "ecs/dynamic/query_data.hpp"

#include <takt/app/dynamic_system.hpp>

// A system whose access is a `system_access`. It asks the binder for what the parameters of a C++ system would, so the
// schedule cannot tell the two apart. `system_context` is its public face.
namespace takt::detail {

/// Empty if `type` can be an event or an input.
[[nodiscard]] std::string fault_of_message(const type_info& type);

/// One declared use, and what the binder gave for it.
struct bound_use {
    type_use declared;
    column* values = nullptr;                      ///< For a component.
    value_slot* slot = nullptr;                    ///< For a resource, a local, an inbox or the players' input.
    const event_channel_record* channel = nullptr; ///< For events that it sends, which `sent` holds until it returns.
    journal* sent = nullptr;
    std::unique_ptr<resource_slot> no_input = nullptr; ///< The default value.
};

class dynamic_system final : public system_base {
public:
    /// `access` has passed `check_access`.
    dynamic_system(binder& bind, const system_access& access, system_body body);
    ~dynamic_system() override;

    /// Once the app has taken the system.
    void belong_to(const system_record& system) noexcept;
    [[nodiscard]] bool reads_marks(const page_table& marks) const noexcept;

    bool run() override;
    void finish() override;
    void discard() noexcept override;
    void restored(const send_time& now) noexcept override;

    /// Fails unless the calling thread is running this system.
    void require_running() const;
    /// Null if it was not declared. Without `name`, any local of the type.
    [[nodiscard]] const bound_use* find(use_kind kind, const type_info& type,
                                        std::optional<std::string_view> name = {}) const;

    const engine& app;
    store& world;
    const std::uint64_t stream;
    std::vector<dynamic_query> queries;
    const journal* recorded = nullptr; ///< Its commands.

private:
    void bind_use(binder& bind, const type_use& use);
    /// Takes up the types that `redefine_types` has put in the place of those declared.
    void follow_types();

    std::vector<std::shared_ptr<query_data>> query_data_;
    std::vector<bound_use> uses_;
    const journal_set* root_ = nullptr;
    system_body body_;
};

} // namespace takt::detail
