#include "tag_labels.hpp"

#include <algorithm>

namespace takt::detail::sheets {
namespace {

class label_finder {
public:
    explicit label_finder(const tag_names& tags) noexcept : names_(tags) {}

    /// The last digits of a name may be the frame's number, the end of its tag's name, or both, as in "run20".
    [[nodiscard]] labelled_name read(const frame_name& name, const labelled_name& before, bool by_tag) const {
        std::optional<labelled_name> longest;
        std::optional<labelled_name> unnumbered;
        constexpr std::size_t most_tag_digits = 6;
        for (std::size_t kept = 0; kept <= std::min(name.digits.size(), most_tag_digits); ++kept) {
            const bool all = kept == name.digits.size();
            if (kept != 0 && !all && by_tag) continue;
            labelled_name way =
                find(name.stem + std::string{name.digits.substr(0, kept)} + std::string{name.rest}, by_tag);
            way.number = number_in(name.digits.substr(kept));
            if (way.label == nullptr || (kept != 0 && !ends_the_tag(way, name, kept, by_tag))) continue;
            const bool counts_on = way.words == before.words && way.number && before.number &&
                                   *way.number == *before.number + 1 && *way.number < way.label->furthest_end;
            if (counts_on && (kept != 0 || !all)) return way;
            (all && kept != 0 && !way.label->any_single ? unnumbered : longest) = std::move(way);
        }
        if (longest || unnumbered) return longest ? *std::move(longest) : *std::move(unnumbered);
        std::string words = words_of(name.text());
        return {nullptr, words, words, number_in(name.digits)};
    }

private:
    /// Digits that are kept must belong to the tag, and a bare number is not taken for one.
    [[nodiscard]] bool ends_the_tag(const labelled_name& way, const frame_name& name, std::size_t kept,
                                    bool by_tag) const {
        if (by_tag) return true;
        const std::string head = words_of(name.stem + std::string{name.digits.substr(0, kept)});
        const std::string_view last_word = std::string_view{head}.substr(head.rfind(' ') + 1);
        const auto same = [&](std::string_view words) { return find_exact(words) == way.label; };
        if (same(last_word)) return last_word.size() > kept;
        return any_ending(head, same);
    }

    template <class Test>
    static bool any_ending(std::string_view words, Test test) {
        for (std::size_t count = 0; count < most_words; ++count) {
            if (test(words)) return true;
            if (words.find(' ') == std::string_view::npos) break;
            words.remove_prefix(words.find(' ') + 1);
        }
        return false;
    }

    [[nodiscard]] const namesakes* find_exact(std::string_view words) const {
        const auto found = words.empty() ? names_.end() : names_.find(words);
        return found == names_.end() ? nullptr : &found->second;
    }

    [[nodiscard]] labelled_name find(std::string_view text, bool by_tag) const {
        labelled_name found{nullptr, words_of(text), {}, {}};
        const std::string_view words = found.words;
        if (by_tag) {
            const std::size_t mark = text.find(" #");
            if (mark == std::string_view::npos) return found;
            found.title = words_of(text.substr(0, mark));
            found.label = find_exact(words_of(text.substr(mark)));
            if (found.label == nullptr) found.label = find_exact(words);
            return found;
        }
        // The last and then the longest match wins, so that the frames of "fast_walk" are not taken for "walk".
        constexpr int most_words_after = 3;
        std::string_view head = words;
        for (int after = 0; after <= most_words_after && found.label == nullptr; ++after) {
            any_ending(head, [&](std::string_view ending) {
                found.label = find_exact(ending);
                if (found.label != nullptr)
                    found.title = words_of(
                        std::string{head.substr(0, head.size() - ending.size())}.append(words.substr(head.size())));
                return found.label != nullptr;
            });
            if (head.find(' ') == std::string_view::npos) break;
            head = head.substr(0, head.rfind(' '));
        }
        return found;
    }

    const tag_names& names_;
};

} // namespace

tag_names names_of_tags(std::span<const tag_range> tags) {
    tag_names names;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        namesakes& same = names[words_of(tags[i].name)];
        same.tags.push_back(i);
        same.furthest_end = std::max(same.furthest_end, tags[i].end());
        same.any_single = same.any_single || tags[i].length == 1;
    }
    return names;
}

std::vector<labelled_name> label_frames(const frame_names& frames, const tag_names& tags) {
    const label_finder finder{tags};
    std::vector<labelled_name> names;
    names.reserve(frames.list.size());
    const labelled_name none;
    for (const frame_name& name : frames.list)
        names.push_back(finder.read(name, names.empty() ? none : names.back(), frames.by_tag));
    return names;
}

} // namespace takt::detail::sheets
