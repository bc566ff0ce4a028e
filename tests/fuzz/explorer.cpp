#include "fuzz.hpp"

#include <ecs/validate.hpp>
#include <ext/explorer/garden.hpp>
#include <ext/explorer/rpc/request.hpp>
#include <ext/explorer/rpc/service.hpp>

#include <takt/base/detail/text.hpp>
#include <takt/state/hash.hpp>

namespace fuzz_explorer {

using takt::detail::explore::rpc_request;
using takt::detail::explore::service;

void send(service& to, std::string_view body) {
    rpc_request request(body);
    fuzz::expect(request.work_on(to), "without a loop, every request is done at once");
    const std::string answer = request.answer();
    fuzz::expect(takt::detail::valid_utf8_length(answer) == answer.size(), "an answer is UTF-8");
    fuzz::expect(answer.find(R"({"code":-32603)") == std::string::npos, "nothing throws: " + answer);
}

void read(std::string_view body) {
    garden::scene game;
    service looker(game.app, {.read_only = true});
    service editor(game.app, {.history_ticks = 4});
    editor.watch();
    game.app.step(3);
    const std::uint64_t before = takt::hash(game.app);
    send(looker, body);
    fuzz::expect(takt::hash(game.app) == before, "a read-only explorer changes nothing");
    send(editor, body);
    takt::detail::validate(game.world);
    game.app.step();
}

std::vector<std::string> seeds() {
    const std::string bo = R"("entity":"64v1",)";
    const std::pair<const char*, std::string> calls[] = {
        {"entities", R"("search":"pos -#3","open":["64v1"],"reveal":"0v1","offset":1,"limit":2)"},
        {"entity", bo + R"("world":"simulation")"},
        {"value", bo + R"("path":"gnome.bag[\"wood\"]")"},
        {"query", R"("text":"position, ?gnome, !rooted")"},
        {"sample", R"("text":"position","x":"position.x","y":"gnome.tools","limit":1)"},
        {"set", bo + R"("path":"gnome","text":"{temper: calm, nap: [1.5], lucky: [1, 2], job: {haul: {load: 1}}}")"},
        {"insert", bo + R"("path":"gnome.bag","key":"ash")"},
        {"erase", bo + R"("path":"gnome.tools","index":1)"},
        {"select", bo + R"("path":"gnome.job","alternative":"none")"},
        {"add", bo + R"("component":"rooted","text":"{}")"},
        {"remove", bo + R"("component":"takt.name")"},
        {"spawn", R"("components":["gnome","position"],"name":"Pip","parent":"64v1")"},
        {"destroy", R"("entity":"0v1")"},
        {"unlink", bo + R"("relation":"likes","target":"0v1")"},
        {"enable", R"("system":"walk","enabled":false)"},
        {"seek", R"("tick":1)"},
        {"series", R"("path":"weather.days")"},
        {"blame", bo + R"("path":"position.x","tick":2)"}};
    const auto call = [](const std::string& method, const std::string& parameters) {
        return R"({"jsonrpc":"2.0","id":1,"method":")" + method + R"(","params":{)" + parameters + "}}";
    };
    std::vector<std::string> all;
    for (const auto& [method, parameters] : calls)
        all.push_back('[' + call(method, parameters) + ',' + call("changed", R"("from":0,"group":"gnome")") + ']');
    for (const char* method : {"step", "resources", "types", "changes", "schedule", "memory", "counters", "network"})
        all.push_back(call(method, ""));
    return all;
}

const fuzz::target requests{"explorer", read, seeds};

} // namespace fuzz_explorer
