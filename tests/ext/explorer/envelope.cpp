#include "client.hpp"

namespace explorer_tests::envelope {

std::string repeated(const std::string& item, std::size_t count) {
    std::string all = item;
    while (--count != 0) (all += ',') += item;
    return all;
}

TEST_F(explorer, answers_what_is_no_request_as_json_rpc_says) {
    const std::pair<std::string, int> cases[] = {{"", -32700},
                                                 {"{\"jsonrpc\": \"2.0\xff", -32700},
                                                 {"[1e999]", -32700},
                                                 {"3", -32600},
                                                 {"[]", -32600},
                                                 {R"({"jsonrpc": "1.0", "method": "status"})", -32600},
                                                 {R"({"jsonrpc": "2.0", "method": 1})", -32600},
                                                 {R"({"jsonrpc": "2.0", "method": "status", "id": {}})", -32600},
                                                 {R"({"jsonrpc": "2.0", "method": "status", "params": 1})", -32600},
                                                 {std::string(100'000, '['), -32600},
                                                 {'[' + repeated("{}", 300) + ']', -32600},
                                                 {'[' + repeated(call_text("status"), 33) + ']', -32600}};
    for (const auto& [body, code] : cases) {
        json answer = json::parse(call.post(body));
        EXPECT_EQ(answer["error"]["code"], code) << body.substr(0, 80);
        EXPECT_TRUE(answer.contains("id") && answer["id"].is_null());
    }
}

TEST_F(explorer, runs_a_batch_in_order_and_answers_no_notification) {
    EXPECT_EQ(call.post(R"([{"jsonrpc": "2.0", "method": "step"}, {"jsonrpc": "2.0", "method": "nothing"}])"), "");
    json answers = json::parse(call.post(R"([{"jsonrpc": "2.0", "id": "a", "method": "step", "params": []}, 7,
        {"jsonrpc": "2.0", "id": 2.5, "method": "nothing"}, {"jsonrpc": "2.0", "id": null, "method": "status"}])"));
    EXPECT_EQ(each(answers, "id"), "['a',null,2.5,null]");
    EXPECT_EQ(answers[1]["error"]["code"], -32600);
    EXPECT_EQ(answers[2]["error"]["code"], -32601);
    EXPECT_EQ(answers[3]["result"]["tick"], 2);
}

TEST_F(explorer, names_the_parameter_that_is_wrong) {
    const char* const cases[][3] = {{"entities", R"("limit": 1001)", "from 0 to 1,000"},
                                    {"entities", R"("offset": -1)", "offset"},
                                    {"entities", R"("offset": 1.5)", "whole number"},
                                    {"entities", R"("limt": 1)", "it takes: search"},
                                    {"entities", R"("open": [1])", "strings"},
                                    {"entities", R"("world": "other")", "cosmetic"},
                                    {"entities", R"("search": "a b c d e f g h i j k l m n o p q")", "16 words"},
                                    {"entity", "", "must be a string"},
                                    {"entity", R"("entity": "12")", "12v1"},
                                    {"step", R"("ticks": 0)", "from 1 to 600"},
                                    {"enable", R"("system": "walk", "enabled": 0)", "true or false"}};
    for (const auto& [method, parameters, words] : cases) EXPECT_TRUE(call.refuses(-32602, words, method, parameters));
    EXPECT_TRUE(call.refuses(-32602, "4,096", "query", R"("text": ")" + std::string(4097, ' ') + '"'));
    EXPECT_EQ(call("entities", R"("offset": 4000000000)")["rows"].size(), 0U);
}

TEST_F(explorer, reports_what_a_system_throws_and_goes_on) {
    app.on_tick("trip", [] { throw std::runtime_error("a root"); });
    EXPECT_TRUE(call.refuses(-32603, "a root", "step"));
    call("enable", R"("system": "trip", "enabled": false)");
    EXPECT_EQ(call("step")["tick"], 1);
}

} // namespace explorer_tests::envelope
