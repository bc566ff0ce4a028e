#include "fault_list.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail::saves {

void fault_list::add(const fault_kind& kind, std::string subject) {
    constexpr std::size_t longest_subject = 1000;
    if (subject.size() > longest_subject)
        subject = subject.substr(0, valid_utf8_length(std::string_view(subject).substr(0, longest_subject))) + "...";
    auto known = std::ranges::find_if(kinds_, [&](const auto& each) { return each.first == kind; });
    if (known == kinds_.end()) known = kinds_.insert(known, {kind, {}});
    known->second.insert(std::move(subject));
}

result<> fault_list::outcome() const {
    constexpr std::size_t longest_message = 6500;
    if (kinds_.empty()) return {};
    std::string message;
    std::size_t left_out = 0;
    for (const auto& [kind, subjects] : kinds_) {
        std::string listed;
        std::size_t count = 0;
        for (const std::string& subject : subjects) {
            if (message.size() + listed.size() + subject.size() > longest_message) break;
            listed += (count++ == 0 ? "" : ", ") + subject;
        }
        left_out += subjects.size() - count;
        if (count == 0) continue;
        if (!message.empty()) message += "; ";
        message.append(count == 1 ? kind.before_one : kind.before_many).append(listed).append(kind.after);
    }
    if (left_out != 0) message += "; and " + std::to_string(left_out) + " more";
    return error{{}, {}, std::move(message)};
}

} // namespace takt::detail::saves
