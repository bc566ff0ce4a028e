#pragma once

#include <utility>

// The pointer inside `takt::snapshot` and `takt::prefab`, which spares their headers <memory>.
namespace takt::detail {

/// A counted pointer to an immutable object that src/ defines, along with `retain` and `release` for it.
template <class T>
class shared {
public:
    shared() noexcept = default;
    /// Takes over one count.
    explicit shared(T* object) noexcept : object_(object) {}
    shared(const shared& other) noexcept : object_(other.object_) {
        if (object_ != nullptr) retain(*object_);
    }
    shared(shared&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    shared& operator=(shared other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~shared() {
        if (object_ != nullptr) release(*object_);
    }

    [[nodiscard]] T* get() const noexcept { return object_; }

private:
    T* object_ = nullptr;
};

struct snapshot_data;
void retain(snapshot_data& data) noexcept;
void release(snapshot_data& data) noexcept;

struct entity_list;
void retain(entity_list& list) noexcept;
void release(entity_list& list) noexcept;

struct prefab_data;
void retain(prefab_data& data) noexcept;
void release(prefab_data& data) noexcept;

} // namespace takt::detail
