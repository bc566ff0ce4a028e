#include "made_type.hpp"

#include "ecs/reflect/value_text.hpp"
#include "ecs/storage/values.hpp"

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/type_of.hpp>
#include <takt/ecs/detail/link_array.hpp>

#include <unordered_map>

namespace takt::detail {
namespace {

constexpr unsigned deepest_layout = 200;
/// For all the default values that one set of definitions states.
constexpr std::uint64_t most_initial_bytes = std::uint64_t{64} << 20;

const char* made_signature() noexcept { return "[T = a type without a name]"; }

std::uint64_t round_up(std::uint64_t size, std::uint32_t alignment) noexcept {
    return (size + alignment - 1) / alignment * alignment;
}

bool is_zeroed(const type_info& type) noexcept {
    if (const made_type* made = made_of(type)) return made->zeroed;
    return form_of(type.kind) == value_form::scalar && type.life.trivial && type.unit == nullptr &&
           type.id.name != nullptr;
}

/// Works out the size and the other facts of a type from those of the parts that lie in its own bytes.
class layout {
public:
    explicit layout(made_type& type) noexcept : type_(type), life_(type.info.life) {
        type.info.alignment = 1;
        type.zeroed = life_.trivial = life_.copyable = life_.moves_without_throwing = true;
    }

    std::uint32_t hold(const type_info& part, std::uint64_t count = 1) noexcept {
        const std::uint64_t offset = round_up(size_, part.alignment);
        size_ = offset + std::min<std::uint64_t>(count, UINT32_MAX) * part.size;
        type_.info.alignment = std::max(type_.info.alignment, part.alignment);
        type_.zeroed = type_.zeroed && is_zeroed(part);
        type_.has_box = type_.has_box || (made_of(part) != nullptr && made_of(part)->has_box);
        life_.trivial = life_.trivial && part.life.trivial;
        life_.copyable = life_.copyable && part.life.copyable;
        life_.moves_without_throwing =
            life_.moves_without_throwing && (part.life.trivial || part.life.moves_without_throwing);
        return static_cast<std::uint32_t>(offset);
    }

    /// For a type whose parts lie elsewhere.
    void own_memory(std::size_t size) noexcept {
        size_ = size;
        type_.info.alignment = alignof(void*);
        type_.zeroed = life_.trivial = false;
        life_.copyable = type_.element == nullptr || made_of(*type_.element) != nullptr || type_.element->life.copyable;
    }

    [[nodiscard]] std::uint64_t size() const noexcept {
        return std::max<std::uint64_t>(round_up(size_, type_.info.alignment), 1);
    }

private:
    made_type& type_;
    lifetime& life_;
    std::uint64_t size_ = 0;
};

std::uint64_t measure(made_type& type) {
    const std::uint32_t stated_size = type.info.size;
    layout bytes(type);
    switch (type.storage) {
    case made_storage::scalar: return type.info.alignment = stated_size;
    case made_storage::fields:
        for (made_part& field : type.parts) {
            field.place = bytes.hold(*field.type);
            type.zeroed = type.zeroed && field.value.empty();
        }
        type.info.life.empty = type.parts.empty();
        break;
    case made_storage::array: bytes.hold(*type.element, type.length); break;
    case made_storage::optional:
        bytes.hold(*type.element);
        bytes.hold(type_of<bool>());
        type.zeroed = type.info.life.trivial;
        break;
    case made_storage::vector: bytes.own_memory(sizeof(std::vector<std::byte>)); break;
    case made_storage::links: bytes.own_memory(sizeof(link_array)); break;
    case made_storage::box:
        bytes.own_memory(2 * sizeof(void*));
        type.has_box = true;
        for (std::size_t i = 0; i != type.parts.size(); ++i) type.parts[i].place = static_cast<std::uint32_t>(i);
        break;
    }
    return bytes.size();
}

/// The parts that must be laid out before `type`.
std::vector<const type_info*> inline_parts(const made_type& type) {
    std::vector<const type_info*> parts;
    if (type.storage == made_storage::array || type.storage == made_storage::optional) parts.push_back(type.element);
    if (type.storage == made_storage::fields)
        for (const made_part& field : type.parts) parts.push_back(field.type);
    return parts;
}

std::uint64_t owned_by_default(const type_info& type, std::unordered_map<const type_info*, std::uint64_t>& known) {
    const made_type* const made = made_of(type);
    if (made == nullptr || type.life.trivial || made->storage == made_storage::optional) return 0;
    if (made->initial != nullptr) return made->initial_bytes - type.size;
    if (const auto found = known.find(&type); found != known.end()) return found->second;
    std::uint64_t bytes = 0;
    for (const type_info* part : inline_parts(*made)) bytes += owned_by_default(*part, known);
    return known[&type] = bytes * (made->storage == made_storage::array ? made->length : 1);
}

std::string too_large_a_default(const made_type& type, std::size_t largest_size) {
    return "the default value of '" + type.info.display_name() + "' takes more than " + std::to_string(largest_size) +
           " bytes";
}

} // namespace

std::uint64_t default_bytes(const type_info& type) {
    std::unordered_map<const type_info*, std::uint64_t> known;
    return type.size + owned_by_default(type, known);
}

void type_keeper::keep(const type_info& type) {
    if (!keeps(type)) owners_.push_back(type.id.made->owner.lock());
}

bool type_keeper::keeps(const type_info& type) const noexcept {
    return type.id.made == nullptr || std::any_of(owners_.rbegin(), owners_.rend(),
                                                  [&](const auto& owner) { return owner.get() == type.id.module; });
}

type_set::~type_set() {
    for (made_type& type : types_) {
        if (type.initial == nullptr) continue;
        destroy_value(type.info, type.initial);
        std::pmr::new_delete_resource()->deallocate(type.initial, type.info.size, type.info.alignment);
    }
}

made_type& type_set::add(type_kind kind, made_storage storage, std::string name) {
    made_type& made = types_.emplace_back();
    made.owner = weak_from_this();
    made.storage = storage;
    made.name = std::move(name);
    made.info.kind = kind;
    const bool named_by_kind = form_of(kind) == value_form::scalar || form_of(kind) == value_form::list;
    identity& id = made.info.id;
    id.name = named_by_kind || !made.name.empty() ? made.name.c_str() : nullptr;
    id.signature = &made_signature;
    id.module = this;
    id.bucket = hash_text(made.name.c_str()) + static_cast<std::uint32_t>(types_.size());
    id.made = &made;
    return made;
}

made_type& type_set::add_list(type_kind kind, made_storage storage, const type_info& element, std::size_t length) {
    made_type& made = add(kind, storage);
    made.element = &element;
    made.length = length;
    return made;
}

made_type* type_set::own(const type_info& type) const noexcept {
    return type.id.module == this ? const_cast<made_type*>(made_of(type)) : nullptr;
}

std::string type_set::lay_out(made_type& type, std::size_t largest_size, unsigned depth) {
    const std::string subject = type.name.empty() ? "an array or optional" : '\'' + type.name + '\'';
    if (type.state == made_type::progress::being_laid_out) return subject + " holds itself, which needs a vector";
    if (type.state != made_type::progress::open) return {};
    if (depth == deepest_layout) return subject + " is nested more than 200 levels deep";
    type.state = made_type::progress::being_laid_out;
    for (const type_info* part : inline_parts(type))
        if (made_type* inner = own(*part))
            if (std::string problem = lay_out(*inner, largest_size, depth + 1); !problem.empty()) return problem;
    const std::uint64_t size = measure(type);
    if (size > largest_size) return subject + " is larger than " + std::to_string(largest_size) + " bytes";
    type.info.size = static_cast<std::uint32_t>(size);
    bind_operations(type);
    type.state = made_type::progress::laid_out;
    return {};
}

// The text of a field may make values of any type inside it, so those come first.
std::string type_set::make_initial(made_type& type, std::size_t largest_size, std::uint64_t& kept) {
    if (std::exchange(type.state, made_type::progress::complete) == made_type::progress::complete ||
        std::ranges::all_of(type.parts, [](const made_part& field) { return field.value.empty(); }))
        return {};
    std::string problem;
    for_each_type_in(type.info, [&](const type_info& part) {
        if (made_type* inner = own(part)) problem = make_initial(*inner, largest_size, kept);
        return problem.empty();
    });
    if (!problem.empty()) return problem;
    std::uint64_t bytes = default_bytes(type.info);
    for (const made_part& field : type.parts) bytes += field.type->life.trivial ? 0 : field.value.size();
    if (bytes > largest_size) return too_large_a_default(type, largest_size);
    std::uint64_t spare = largest_size - bytes;
    temporary_value value(type.info);
    auto* const start = static_cast<std::byte*>(value.make_default().address);
    for (const made_part& field : type.parts) {
        if (!field.value.empty()) problem = set_from_text({field.type, start + field.place}, field.value, spare);
        if (!problem.empty()) return "the default of '" + type.name + '.' + field.name + "': " + problem;
    }
    type.initial_bytes = largest_size - spare;
    kept += type.initial_bytes;
    if (kept > most_initial_bytes) return "with that of '" + type.name + "', the default values take more than 64 MiB";
    std::pmr::memory_resource& memory = *std::pmr::new_delete_resource();
    void* const room = memory.allocate(type.info.size, type.info.alignment);
    scope_guard undo{[&] { memory.deallocate(room, type.info.size, type.info.alignment); }};
    copy_construct(type.info, room, start);
    undo.dismiss();
    type.initial = room;
    return {};
}

std::string type_set::finish(std::size_t largest_size) {
    const auto keep = [&](const type_info* part) {
        if (part != nullptr && own(*part) == nullptr) others_.keep(*part);
    };
    for (made_type& type : types_) {
        keep(type.element);
        for (const made_part& part : type.parts) keep(part.type);
        if (std::string problem = lay_out(type, largest_size, 0); !problem.empty()) return problem;
    }
    for (const made_type& type : types_) {
        if (type.storage == made_storage::vector && type.element->alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__)
            return "a vector made at run time cannot hold '" + type.element->display_name() +
                   "', which is over-aligned";
        if (std::string problem = type.defined ? too_many_types_in(type.info) : std::string(); !problem.empty())
            return problem;
    }
    std::uint64_t kept = 0;
    for (made_type& type : types_)
        if (std::string problem = make_initial(type, largest_size, kept); !problem.empty()) return problem;
    std::unordered_map<const type_info*, std::uint64_t> known;
    for (const made_type& type : types_)
        if (type.info.size + owned_by_default(type.info, known) > largest_size)
            return too_large_a_default(type, largest_size);
    return {};
}

std::string too_many_types_in(const type_info& type) {
    std::size_t count = 0;
    if (for_each_type_in(type, [&](const type_info&) { return count++ != most_types_inside + 1; })) return {};
    return '\'' + type.display_name() + "' has more than 1,024 types inside it";
}

} // namespace takt::detail
