#include "value_editor.hpp"

#include "inspect/values/value_tree.hpp"
#include "widgets.hpp"

#include <takt/gfx/geometry.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace takt::detail::inspector {
namespace {

using number_bytes = std::array<std::uint64_t, 1>;

template <class T>
T load(const void* from) noexcept {
    T value;
    std::memcpy(static_cast<void*>(&value), from, sizeof value);
    return value;
}

number_bytes narrowed(std::int64_t value, std::size_t size) noexcept {
    number_bytes bytes{};
    const std::size_t skipped = std::endian::native == std::endian::big ? sizeof value - size : 0;
    std::memcpy(bytes.data(), reinterpret_cast<const char*>(&value) + skipped, size);
    return bytes;
}

ImGuiDataType data_type_of(const type_info& type) noexcept {
    if (type.kind == type_kind::floating) return type.size == 4 ? ImGuiDataType_Float : ImGuiDataType_Double;
    constexpr ImGuiDataType with_sign[] = {ImGuiDataType_S8, ImGuiDataType_S16, ImGuiDataType_S32, ImGuiDataType_S64};
    constexpr ImGuiDataType without[] = {ImGuiDataType_U8, ImGuiDataType_U16, ImGuiDataType_U32, ImGuiDataType_U64};
    return (type.kind == type_kind::signed_integer ? with_sign : without)[std::countr_zero(type.size)];
}

class editor {
public:
    editor(panel_context& context, bool writable) noexcept
        : context_(context), locked_(!writable || context.read_only) {}

    std::optional<value_edit> edit;

    void fields(const_record record) {
        for (std::size_t i = 0; i != record.size(); ++i) part(i, record.name(i), record[i]);
    }

    void row(const char* label, const_value value) {
        walk(value, [&](const auto& view) { show(label, view); });
    }

private:
    /// Leaves the cursor in the value's cell. True if the parts follow, and then a `TreePop`.
    static bool begin_row(const char* label, bool has_parts, bool open_at_first) {
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        const ImGuiTreeNodeFlags flags = !has_parts      ? ImGuiTreeNodeFlags_Leaf | ImGuiTreeNodeFlags_NoTreePushOnOpen
                                         : open_at_first ? ImGuiTreeNodeFlags_DefaultOpen
                                                         : ImGuiTreeNodeFlags_None;
        const bool open = ImGui::TreeNodeEx("part", flags, "%s", label) && has_parts;
        ImGui::TableNextColumn();
        ImGui::SetNextItemWidth(-1);
        return open;
    }

    /// A row whose cell `show_value` fills. True if the parts follow, and then a `TreePop`.
    template <class Show>
    bool value_row(const char* label, std::size_t parts, Show show_value) {
        const bool open = begin_row(label, parts != 0, parts <= 4 && path_.size() <= 2);
        ImGui::BeginDisabled(locked_);
        show_value();
        ImGui::EndDisabled();
        return open;
    }

    void show(const char* label, const_opaque /*value*/) {
        value_row(label, 0, [] { dim_text("not described"); });
    }

    void show(const char* label, const_scalar scalar) {
        if (scalar.kind() != type_kind::entity) {
            value_row(label, 0, [&] { scalar_field(scalar.type, scalar.address); });
            return;
        }
        begin_row(label, false, false); // Its link works in a locked value too.
        entity_field(load<entity>(scalar.address));
    }

    void show(const char* label, const_text value) {
        value_row(label, 0, [&] { string_field(value.letters()); });
    }

    void show(const char* label, const_list list) {
        if (!value_row(label, list.size(), [&] { size_field(list); })) return;
        element_cursor rest = list.elements();
        elements(list, rest, 0, list.size());
        ImGui::TreePop();
    }

    // The fields of a struct stand right under the row that chooses it.
    void show(const char* label, const_choice choice) {
        const auto held = choice.held();
        const type_info* type = held ? held->value.type : nullptr;
        const bool is_struct = held && type->kind == type_kind::structure;
        if (!value_row(label, is_struct ? type->fields.size() : held ? 1 : 0, [&] { choice_field(choice); })) return;
        path_.push_back(held->index);
        ImGui::PushID(static_cast<int>(held->index));
        is_struct ? fields({*type, held->value.address}) : row("value", held->value);
        ImGui::PopID();
        path_.pop_back();
        ImGui::TreePop();
    }

    void show(const char* label, const_record record) {
        if (same_type(record.type, type_of<color>())) {
            value_row(label, 0, [&] { color_field(load<color>(record.address)); });
        } else if (value_row(label, record.size(), [&] { dim_text(record.type.display_name()); })) {
            fields(record);
            ImGui::TreePop();
        }
    }

    void part(std::size_t number, const char* label, const_value value) {
        path_.push_back(number);
        ImGui::PushID(static_cast<int>(number));
        row(label, value);
        ImGui::PopID();
        path_.pop_back();
    }

    /// Long runs fold into ranges, so that a frame never shows more than a hundred of anything.
    void elements(const_list list, element_cursor& rest, std::size_t begin, std::size_t end) {
        std::size_t step = 1;
        while (end - begin > step * 100) step *= 100;
        for (std::size_t i = begin; i < end; i += step) {
            if (step == 1) {
                advance_to(rest, list.size() - i);
                list.is_keyed() ? keyed_element(list, i, rest.next())
                                : part(i, ('[' + std::to_string(i) + ']').c_str(), rest.next());
                continue;
            }
            const std::size_t stop = std::min(i + step, end);
            const std::string label = '[' + std::to_string(i) + ".." + std::to_string(stop - 1) + ']';
            ImGui::PushID(label.c_str());
            if (begin_row(label.c_str(), true, false)) {
                elements(list, rest, i, stop);
                ImGui::TreePop();
            }
            ImGui::PopID();
        }
    }

    /// A key is only shown: changing it would move the row from under the pointer.
    void keyed_element(const_list list, std::size_t number, const_value element) {
        const std::string label = shortened(key_step(list, element));
        const mutable_value mapped = list.is_map() ? mapped_of(element) : mutable_value{};
        if (list.is_map()) return part(number, label.c_str(), {mapped.type, mapped.address});
        ImGui::PushID(static_cast<int>(number));
        value_row(label.c_str(), 0, [] {});
        ImGui::PopID();
    }

    /// An edit of a part that has the form of `View`.
    template <class View, class Change>
    void change(Change apply) {
        edit = {path_, [apply](mutable_value to) {
                    std::string refused;
                    walk(to, cases{[&](View view) { apply(view); }, [](const auto&) {}},
                         [&](std::string cause) { refused = std::move(cause); });
                    return refused;
                }};
    }

    template <class View = mutable_scalar, class T>
    void write(T bytes, std::size_t size = sizeof(T)) {
        change<View>([bytes, size](View to) { std::memcpy(to.address, &bytes, size); });
    }

    void add_one() {
        edit = {path_, [](mutable_value list) { return add_element(list, std::nullopt); }};
    }
    void remove_one(std::size_t index) {
        edit = {path_, [index](mutable_value list) { return erase_element(list, index); }};
    }

    void scalar_field(const type_info& type, const void* value) {
        if (!type.enumerators.empty()) return enum_field(type, value);
        if (type.kind != type_kind::boolean) return number_field(type, value);
        if (bool on = load<bool>(value); ImGui::Checkbox("##value", &on)) write(on);
    }

    void number_field(const type_info& type, const void* value) {
        number_bytes bytes{};
        std::memcpy(bytes.data(), value, type.size);
        float speed = 0.25f;
        const char* format = nullptr;
        if (type.kind == type_kind::floating) {
            const double size = std::abs(type.size == 4 ? double{load<float>(value)} : load<double>(value));
            speed = size > 2 && size < 1e30 ? static_cast<float>(size / 200) : 0.01f;
            format = type.size == 4 ? "%.7g" : "%.15g";
        }
        if (ImGui::DragScalar("##value", data_type_of(type), bytes.data(), speed, nullptr, nullptr, format,
                              ImGuiSliderFlags_NoRoundToFormat))
            write(bytes, type.size);
    }

    void enum_field(const type_info& type, const void* value) {
        const auto current = std::ranges::find_if(type.enumerators, [&](const enumerator_info& each) {
            return std::memcmp(narrowed(each.value, type.size).data(), value, type.size) == 0;
        });
        if (current == type.enumerators.end()) return number_field(type, value); // such as a set of flags
        if (!ImGui::BeginCombo("##value", current->name)) return;
        for (const enumerator_info& each : type.enumerators)
            if (ImGui::Selectable(each.name, &each == &*current)) write(narrowed(each.value, type.size), type.size);
        ImGui::EndCombo();
    }

    void string_field(std::string_view whole) {
        // ImGui's one line would lose these on the way back.
        if (whole.size() > 4096 || shortened(whole, whole.size()) != whole) return text(shortened(whole));
        if (std::string copy(whole); input_text("##value", "", copy))
            change<mutable_text>([copy](mutable_text to) { to.assign(copy); });
    }

    void size_field(const_list list) {
        const std::size_t size = list.size();
        if (list.can_resize() && list.is_optional()) {
            if (bool present = size != 0; ImGui::Checkbox("has a value", &present)) present ? add_one() : remove_one(0);
            return;
        }
        if (list.can_resize() && list.is_keyed()) {
            key_field();
        } else if (list.can_resize()) {
            const ImVec2 square{ImGui::GetFrameHeight(), ImGui::GetFrameHeight()};
            if (ImGui::Button("-", square) && size != 0) remove_one(size - 1);
            ImGui::SameLine(0, 2);
            if (ImGui::Button("+", square)) add_one();
            ImGui::SameLine();
        }
        dim_text(grouped(size) + (size == 1 ? " element" : " elements"));
    }

    void key_field() {
        thread_local std::string key; // of the one popup that can be open
        if (ImGui::Button("Keys")) {
            key.clear();
            ImGui::OpenPopup("keys");
        }
        if (ImGui::BeginPopup("keys")) {
            input_text("##key", "which key", key);
            for (const bool add : {true, false}) {
                ImGui::SameLine();
                if (ImGui::Button(add ? "Add" : "Remove"))
                    edit = {path_, [text = key, add](mutable_value list) {
                                return add ? add_element(list, text) : erase_key(list, text);
                            }};
            }
            ImGui::EndPopup();
        }
        ImGui::SameLine();
    }

    void choice_field(const_choice choice) {
        const auto held = choice.held();
        if (!ImGui::BeginCombo("##value", held ? choice.name(held->index).c_str() : "not listed")) return;
        for (std::size_t i = 0; i != choice.size(); ++i)
            if (choice.can_select(i) && ImGui::Selectable(choice.name(i).c_str(), held && held->index == i))
                edit = {path_, [name = choice.name(i)](mutable_value to) { return select_alternative(to, name); }};
        ImGui::EndCombo();
    }

    void color_field(color value) {
        const auto part = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
        const auto byte = [](float f) { return static_cast<std::uint8_t>(std::lround(std::clamp(f, 0.f, 1.f) * 255)); };
        float parts[] = {part(value.r), part(value.g), part(value.b), part(value.a)};
        if (ImGui::ColorEdit4("##value", parts))
            write<mutable_record>(color{byte(parts[0]), byte(parts[1]), byte(parts[2]), byte(parts[3])});
    }

    void entity_field(entity target) {
        const bool alive = context_.world.alive(target);
        const std::string label = alive    ? entity_label(context_.world, target)
                                  : target ? '#' + std::to_string(target.index()) + " (destroyed)"
                                           : "none";
        if (ImGui::Button((label + "###target").c_str()) && alive) context_.jump_to(target);
        if (locked_) return;
        tooltip("Click to go there, or drop a row of the tree here.");
        if (ImGui::BeginDragDropTarget()) {
            if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload(entity_payload))
                write(load<entity>(dropped->Data));
            ImGui::EndDragDropTarget();
        }
        if (!target) return;
        ImGui::SameLine();
        if (ImGui::Button("Clear")) write(entity{});
    }

    panel_context& context_;
    bool locked_;
    std::vector<std::size_t> path_;
};

} // namespace

std::optional<value_edit> edit_value(panel_context& context, const type_info& type, const void* value, bool writable) {
    if (type.kind == type_kind::opaque) {
        note("Its fields show once it has a TAKT_DESCRIBE.");
        return {};
    }
    if (!ImGui::BeginTable("fields", 2, ImGuiTableFlags_SizingStretchProp)) return {};
    ImGui::TableSetupColumn("field", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 3);
    editor rows(context, writable);
    const const_value whole{&type, value};
    walk(whole, cases{[&](const_record record) {
                          same_type(type, type_of<color>()) ? rows.row("value", whole) : rows.fields(record);
                      },
                      [&](const auto&) { rows.row("value", whole); }});
    ImGui::EndTable();
    return rows.edit;
}

void show_value(panel_context& context, const value_root& root) {
    if (std::optional<value_edit> edit = edit_value(context, root.type(), root.in(context.world), root.editable()))
        context.edits.emplace_back([&world = context.world, root, change = std::move(*edit)] {
            static_cast<void>(root.change(world, change));
        });
}

} // namespace takt::detail::inspector
