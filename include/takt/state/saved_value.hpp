#pragma once

#include <takt/base/type_of.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace takt {

namespace detail::saves {
class value_loader;
}

/// A value as an old save holds it, for a migration to read. It is valid until the migration returns.
/// Asking for what is not there fails the load with an error that names it; until then, reads give default values.
class saved_value {
public:
    [[nodiscard]] bool has(std::string_view field) const;
    /// A field, by the name that it had in the save. A variant has one: the alternative that it holds.
    [[nodiscard]] saved_value operator[](std::string_view field) const;
    /// Of a container, optional or pointer. Those of a map have the fields `first` and `second`.
    [[nodiscard]] std::vector<saved_value> elements() const;

    /// Converts it as a load would.
    template <class T>
    [[nodiscard]] T as() const {
        T value{};
        read(type_of<T>(), __builtin_addressof(value));
        return value;
    }

    /// Fails the load with this cause.
    void refuse(std::string_view cause) const;

private:
    friend detail::saves::value_loader;
    saved_value(detail::saves::value_loader& loader, std::uint32_t type, std::string_view bytes,
                unsigned depth) noexcept
        : loader_(&loader), bytes_(bytes), type_(type), depth_(depth) {}

    void read(const type_info& type, void* value) const;

    detail::saves::value_loader* loader_;
    std::string_view bytes_;
    std::uint32_t type_;
    unsigned depth_;
};

} // namespace takt
