#include <takt/base/detail/values/print.hpp>
#include <takt/ecs/reflect.hpp>

namespace takt {

std::string to_text(value_view of) {
    detail::require(of.type != nullptr && of.value != nullptr, "to_text needs a view of a value");
    const detail::const_value value{of.type, of.value};
    return walk(value, detail::cases{[](detail::const_text text) { return std::string(text.letters()); },
                                     [&](const auto&) {
                                         std::string out;
                                         detail::text_style style(out);
                                         print_value(value, style);
                                         return out;
                                     }});
}

} // namespace takt
