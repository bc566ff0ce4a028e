#include "report.hpp"

#include <common/command_line.hpp>
#include <common/quoting.hpp>
#include <takt/state/save.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

namespace state_tool {
namespace {

constexpr std::string_view usage = R"(Usage: takt-state COMMAND [OPTIONS]

Looks into any Takt save or replay, without the program that wrote it.

  show FILE          what a save holds, or a replay's length, inputs and states
  types FILE         the fields of each type
  query FILE TERMS   the entities that match, such as "position, ?health, !frozen"
  diff LEFT RIGHT    where two states differ
  json FILE          the whole state as JSON

  --limit N          the most matches or differences to print (default 100)
  --state N          of a replay, use this state (default 1); show then shows that state
  --memory MIB       refuse a file or a state that is larger (default 1024)
  --help             print this text

The exit status is 0 for success, 1 if diff finds a difference, and 2 for any error.
)";

struct request {
    std::vector<std::string> words; ///< The command, and its operands.
    std::uint64_t limit = 100;
    std::uint64_t state = 0; ///< Zero if it was not given.
    std::uint64_t mebibytes = 1024;

    [[nodiscard]] std::size_t memory_limit() const noexcept { return static_cast<std::size_t>(mebibytes << 20); }
};

takt::error in_file(const std::string& path, const takt::error& failure) {
    return {path, failure.place, failure.cause};
}

takt::result<std::string> read_bytes(const std::string& path, const request& asked) {
    if (!programs::is_utf8(path)) return takt::error{path, {}, "the path is not UTF-8"};
    std::ifstream file(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary);
    if (!file) return takt::error{path, {}, "cannot be opened"};
    std::string bytes;
    for (std::string chunk(1 << 16, '\0'); file.read(chunk.data(), std::ssize(chunk)) || file.gcount() != 0;) {
        bytes.append(chunk, 0, static_cast<std::size_t>(file.gcount()));
        if (bytes.size() > asked.memory_limit())
            return takt::error{path, {}, "is larger than " + std::to_string(asked.mebibytes) + " MiB: raise --memory"};
    }
    if (!file.eof()) return takt::error{path, {}, "cannot be read"};
    return bytes;
}

bool is_replay(std::string_view bytes) noexcept { return bytes.starts_with("TAKTRPLY"); }

/// A save, or a state out of a replay.
takt::result<std::string> save_in(std::string bytes, const request& asked) {
    if (!is_replay(bytes)) return bytes;
    const takt::result<takt::replay_player> replay = takt::replay_player::from_bytes(std::move(bytes));
    if (!replay) return replay.error();
    const std::vector<takt::replay_outline::state> states = replay->outline().states;
    if (asked.state > states.size()) return takt::error{{}, {}, "its last state is " + std::to_string(states.size())};
    return std::string(states[asked.state != 0 ? static_cast<std::size_t>(asked.state) - 1 : 0].save);
}

takt::result<int> compare(const request& asked) {
    std::string saves[2];
    for (std::size_t side = 0; side != 2; ++side) {
        const std::string& path = asked.words[side + 1];
        takt::result<std::string> bytes = read_bytes(path, asked);
        if (bytes) bytes = save_in(*std::move(bytes), asked);
        if (!bytes) return in_file(path, bytes.error());
        saves[side] = *std::move(bytes);
    }
    const auto limit = static_cast<std::size_t>(asked.limit);
    const auto found = takt::diff_saves(saves[0], saves[1], limit + 1);
    if (!found) return in_file(asked.words[takt::diff_saves(saves[0], saves[0], 1) ? 2 : 1], found.error());
    print_differences(std::cout, *found, limit);
    return found->empty() ? 0 : 1;
}

takt::result<> look_into(std::string bytes, const request& asked) {
    const std::string& command = asked.words[0];
    if (command == "show" && is_replay(bytes) && asked.state == 0) {
        const takt::result<takt::replay_player> replay = takt::replay_player::from_bytes(std::move(bytes));
        if (!replay) return replay.error();
        print_replay(std::cout, *replay);
        return {};
    }
    const takt::result<std::string> save = save_in(std::move(bytes), asked);
    if (!save) return save.error();
    if (command == "json") {
        const takt::result<std::string> json = takt::save_to_json(*save, asked.memory_limit());
        if (!json) return json.error();
        std::cout << *json;
        return {};
    }
    const takt::result<takt::opened_save> opened = takt::open_save_bytes(*save, asked.memory_limit());
    if (!opened) return opened.error();
    if (command == "show") print_save(std::cout, *opened);
    if (command == "types") print_types(std::cout, *opened);
    if (command != "query") return {};
    const takt::result<takt::dynamic_query> query = takt::make_query(opened->state, asked.words[2]);
    if (!query) return takt::error{{}, {}, "in the query, " + query.error().message()};
    print_matches(std::cout, opened->state, *query, static_cast<std::size_t>(asked.limit));
    return {};
}

takt::result<int> carry_out(const request& asked) {
    if (asked.words[0] == "diff") return compare(asked);
    takt::result<std::string> bytes = read_bytes(asked.words[1], asked);
    const takt::result<> done = bytes ? look_into(*std::move(bytes), asked) : bytes.error();
    return done ? takt::result<int>(0) : in_file(asked.words[1], done.error());
}

takt::result<> check_words(const std::vector<std::string>& words) {
    const std::map<std::string, std::pair<std::size_t, std::string>> operands = {
        {"show", {1, "one file"}},
        {"types", {1, "one file"}},
        {"json", {1, "one file"}},
        {"query", {2, "a file, and the terms in quotes"}},
        {"diff", {2, "two files"}}};
    if (words.empty()) return takt::error{{}, {}, "expected a command"};
    const auto wanted = operands.find(words[0]);
    if (wanted == operands.end()) return takt::error{{}, {}, "unknown command " + programs::in_quotes(words[0])};
    if (words.size() != wanted->second.first + 1)
        return takt::error{{}, {}, words[0] + " takes " + wanted->second.second};
    return {};
}

int fail(const std::string& cause, std::string_view more = {}) {
    std::cerr << "takt-state: " << printable(cause) << '\n' << (more.empty() ? "" : "\n") << more;
    return 2;
}

int run(const std::vector<std::string>& arguments) {
    request asked;
    bool help = false;
    programs::command_line flags;
    flags.switches = {{"--help", &help}, {"-h", &help}};
    const auto number = [&](const std::string& name, std::uint64_t& value, std::uint64_t least, std::uint64_t most) {
        flags.options[name] = [=, &value](const std::string& text) -> takt::result<> {
            const takt::result<std::uint64_t> read = programs::read_number(name, text, least, most);
            if (!read) return read.error();
            value = *read;
            return {};
        };
    };
    number("--limit", asked.limit, 0, 4'000'000'000);
    number("--state", asked.state, 1, 4'000'000'000);
    number("--memory", asked.mebibytes, 1, SIZE_MAX >> 21);
    flags.refuse = [](const std::string& argument) {
        return takt::error{{}, {}, "unknown option " + programs::in_quotes(argument)};
    };
    flags.operands = &asked.words;

    takt::result<> parsed = flags.parse(arguments);
    if (help) return std::cout << usage ? 0 : 2;
    if (parsed) parsed = check_words(asked.words);
    if (!parsed) return fail(parsed.error().message(), usage);
    const takt::result<int> status = carry_out(asked);
    if (!status) return fail(status.error().message());
    return std::cout.flush() ? *status : fail("cannot write the output");
}

} // namespace
} // namespace state_tool

int main(int count, char** arguments) {
    try {
        return state_tool::run({arguments + (count > 0 ? 1 : 0), arguments + count});
    } catch (const std::bad_alloc&) {
        return state_tool::fail("out of memory");
    }
}
