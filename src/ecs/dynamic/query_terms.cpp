#include "query_data.hpp"

#include "ecs/runtime/holder_types.hpp"

#include <takt/ecs/world.hpp>

#include <algorithm>

// The rules for a query's terms, which the compiler enforces for a typed query.
namespace takt {
namespace detail {
namespace {

presence presence_of(term_kind kind) noexcept {
    switch (kind) {
    case term_kind::write:
    case term_kind::read:
    case term_kind::with: return presence::required;
    case term_kind::without: return presence::excluded;
    case term_kind::added: return presence::added;
    case term_kind::changed: return presence::changed;
    default: return presence::optional; // an `or_with` is tested as a part of the term before it
    }
}

std::string fault_of_term(std::span<const query_term> earlier, const query_term& next, bool in_system) {
    if (earlier.size() == max_terms) return "a query has 32 terms at most";
    if (next.type == nullptr) return "the term has no type";
    if (next.kind > term_kind::changed) return "the term is of no known kind";
    const auto named = [&](const char* rest) { return "'" + next.type->display_name() + "' " + rest; };
    if (next.kind == term_kind::or_with &&
        (earlier.empty() || (earlier.back().kind != term_kind::with && earlier.back().kind != term_kind::or_with)))
        return "an or_with term must follow a with or an or_with";
    if (has_values(next.kind) && std::ranges::any_of(earlier, [&](const query_term& other) {
            return has_values(other.kind) && same_type(*other.type, *next.type);
        }))
        return named("is named twice");
    if (is_write(next.kind) && next.type->id.role != ordinary_role)
        return named("is kept by the world, so take it as const");
    if (next.kind != term_kind::added && next.kind != term_kind::changed) return {};
    if (!has_trait(next.type->traits, trait::tracked)) return named("is not tracked, which added and changed need");
    return in_system ? ""
                     : "added and changed mean 'since this system last ran', so they work only in a system's query";
}

void make_read_only(std::vector<query_term>& terms) noexcept {
    for (query_term& each : terms)
        if (is_write(each.kind)) each.kind = each.kind == term_kind::write ? term_kind::read : term_kind::optional_read;
}

result<> check_parsed(const parsed_query& parsed, bool in_system) {
    std::optional<term_fault> fault = first_fault(parsed.terms, in_system);
    if (!fault) return {};
    const std::string place = parsed.columns.empty() ? "term " + std::to_string(fault->position + 1)
                                                     : "column " + std::to_string(parsed.columns[fault->position]);
    return error{{}, place, std::move(fault->cause)};
}

result<dynamic_query> query_from(const world& in, result<parsed_query> parsed, bool read_only) {
    if (!parsed) return parsed.error();
    if (read_only) make_read_only(parsed->terms);
    if (const result<> checked = check_parsed(*parsed, false); !checked) return checked.error();
    return dynamic_query(std::make_shared<query_data>(in.storage(), parsed->terms));
}

parsed_query without_text(std::span<const query_term> terms) { return {{terms.begin(), terms.end()}, {}}; }

} // namespace

std::optional<term_fault> first_fault(std::span<const query_term> terms, bool in_system) {
    for (std::size_t i = 0; i != terms.size(); ++i)
        if (std::string cause = fault_of_term(terms.first(i), terms[i], in_system); !cause.empty())
            return term_fault{i, std::move(cause)};
    return std::nullopt;
}

query_data::query_data(store& of, std::span<const query_term> from)
    : world(&of), terms(from.begin(), from.end()), translated_(from.size()) {
    plain.reserve(terms.size());
    choices.reserve(2 * terms.size()); // the terms point into it
    translate_terms();
    marks.resize(static_cast<std::size_t>(std::ranges::count_if(plain, &term::is_mark)));
}

void query_data::follow_types() {
    const auto up_to_date = [this] {
        return std::ranges::all_of(translated_, [this](const std::atomic<const type_info*>& each) {
            const type_info* const type = each.load(std::memory_order_acquire);
            return type->id.made == nullptr || &current_type(*world, *type) == type;
        });
    };
    if (up_to_date()) return;
    const std::lock_guard lock(following_);
    if (!up_to_date()) translate_terms();
}

void query_data::translate_terms() {
    plain.clear();
    choices.clear();
    writes = one_at_a_time = false;
    for (query_term& each : terms) each.type = &current_type(*world, *each.type);
    for (std::size_t i = 0; i != terms.size(); ++i) {
        const auto [type, kind] = terms[i];
        term& made =
            plain.emplace_back(term{type, presence_of(kind), has_values(kind), is_write(kind) && !type->life.empty});
        writes = writes || made.writes;
        one_at_a_time = one_at_a_time || (made.yields && has_trait(type->traits, trait::boxed) && !type->life.empty);

        const bool goes_on = i + 1 != terms.size() && terms[i + 1].kind == term_kind::or_with;
        if (kind == term_kind::with && goes_on) {
            made.need = presence::any;
            made.choices = choices.data() + choices.size();
        }
        if (goes_on || kind == term_kind::or_with) choices.push_back(type);
        if (!goes_on && kind == term_kind::or_with) choices.push_back(nullptr);
    }
    for (std::size_t i = 0; i != terms.size(); ++i) translated_[i].store(terms[i].type, std::memory_order_release);
}

} // namespace detail

result<std::vector<query_term>> parse_query(const world& in, std::string_view text) {
    result<detail::parsed_query> parsed = detail::read_terms(in, text);
    if (!parsed) return parsed.error();
    if (const result<> checked = detail::check_parsed(*parsed, true); !checked) return checked.error();
    return std::move(parsed->terms);
}

result<dynamic_query> make_query(world& in, std::string_view text) {
    return detail::query_from(in, detail::read_terms(in, text), false);
}

result<dynamic_query> make_query(const world& in, std::string_view text) {
    return detail::query_from(in, detail::read_terms(in, text), true);
}

result<dynamic_query> make_query(world& in, std::span<const query_term> terms) {
    return detail::query_from(in, detail::without_text(terms), false);
}

result<dynamic_query> make_query(const world& in, std::span<const query_term> terms) {
    return detail::query_from(in, detail::without_text(terms), true);
}

} // namespace takt
