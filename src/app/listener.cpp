#include "listener.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail {

void app_listener::detach() noexcept {
    if (list_ != nullptr) *std::ranges::find(std::exchange(list_, nullptr)->attached_, this) = nullptr;
}

listener_list::~listener_list() {
    for_each([](app_listener& each) { each.list_ = nullptr; });
}

void listener_list::attach(app_listener& listener) {
    listener.detach();
    const auto gap = std::ranges::find(attached_, nullptr);
    (gap != attached_.end() ? *gap : attached_.emplace_back()) = &listener;
    listener.list_ = this;
}

app_listener& listener_list::adopt(const type_info& type, std::unique_ptr<app_listener> listener) {
    attach(*listener);
    return *owned_.emplace_back(&type, std::move(listener)).second;
}

app_listener* listener_list::find_owned(const type_info& type) const noexcept {
    const auto found = std::ranges::find(owned_, &type, [](const auto& each) { return each.first; });
    return found != owned_.end() ? found->second.get() : nullptr;
}

} // namespace takt::detail
