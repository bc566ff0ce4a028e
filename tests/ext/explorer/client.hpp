#pragma once

// Calls the explorer's methods on the test's own thread, with no socket.

#include "garden.hpp"

#include "ext/explorer/rpc/request.hpp"
#include "ext/explorer/rpc/service.hpp"

#include <takt/ecs/reflect.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace explorer_tests {

using nlohmann::json;
using takt::entity;

inline std::string id_of(entity e) { return takt::to_text({&takt::type_of<entity>(), &e}); }

inline std::string call_text(std::string_view method, std::string_view parameters = "") {
    return R"({"jsonrpc": "2.0", "id": 1, "method": ")" + std::string(method) + R"(", "params": {)" +
           std::string(parameters) + "}}";
}

/// Parameters are the members of an object as text, in which `@` stands for the entity `subject`.
class client {
public:
    explicit client(takt::app_ref app, takt::explorer_options options = {}) : service(app, std::move(options)) {}

    std::string post(std::string_view body) {
        takt::detail::explore::rpc_request request(body);
        EXPECT_TRUE(request.work_on(service));
        return request.answer();
    }
    json answer(std::string_view method, std::string parameters = "") {
        for (std::size_t at = 0; (at = parameters.find('@')) != std::string::npos;)
            parameters.replace(at, 1, '"' + id_of(subject) + '"');
        return json::parse(post(call_text(method, parameters)));
    }
    json operator()(std::string_view method, const std::string& parameters = "") {
        json whole = answer(method, parameters);
        EXPECT_TRUE(whole.contains("result")) << method << ' ' << parameters << " gave " << whole;
        return whole["result"];
    }
    testing::AssertionResult refuses(int code, std::string_view words, std::string_view method,
                                     const std::string& parameters = "") {
        json whole = answer(method, parameters);
        if (whole["error"]["code"] == code && whole["error"]["message"].dump().find(words) != std::string::npos)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the answer is " << whole;
    }

    takt::detail::explore::service service;
    entity subject;
};

/// One member of each object in a list, as compact JSON with single quotes.
inline std::string each(const json& list, const char* member) {
    json picked = json::array();
    for (const json& item : list) picked.push_back(item.contains(member) ? item[member] : json());
    std::string text = picked.dump();
    std::ranges::replace(text, '"', '\'');
    return text;
}

struct explorer : testing::Test, garden::scene {
    explorer() { call.subject = bo; }
    std::string field(const char* path) { return *takt::read_field(world, bo, path); }

    client call{app};
};

} // namespace explorer_tests
