#include "request.hpp"

#include "methods.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/state/save.hpp>

namespace takt::detail::explore {
namespace {

constexpr std::size_t most_calls = 32;
constexpr int deepest_request = 16;
constexpr std::size_t most_containers = 256;
constexpr std::size_t most_values = 40'000;
constexpr std::size_t most_answer_bytes = std::size_t{16} << 20U;

json parse_body(std::string_view body) {
    std::size_t containers = 0;
    std::size_t values = 0;
    const auto check_limits = [&](int depth, json::parse_event_t event, const json& /*value*/) {
        const bool opens = event == json::parse_event_t::object_start || event == json::parse_event_t::array_start;
        if (opens && depth >= deepest_request) throw rpc_error(fault::not_a_request, "a request is at most 16 deep");
        if ((opens && ++containers > most_containers) ||
            (event == json::parse_event_t::value && ++values > most_values))
            throw rpc_error(fault::not_a_request, "a request has at most 256 objects and arrays, and 40,000 values");
        return true;
    };
    try {
        return json::parse(body, check_limits);
    } catch (const json::parse_error& problem) {
        throw rpc_error(fault::not_json, "the request is not JSON, at byte " + std::to_string(problem.byte));
    } catch (const json::out_of_range&) {
        throw rpc_error(fault::not_json, "the request has a number out of range");
    }
}

const json* member(const json& object, const char* name) {
    const auto found = object.find(name);
    return found != object.end() ? &*found : nullptr;
}

bool is_id(const json& id) noexcept { return id.is_null() || id.is_string() || id.is_number(); }

void check_envelope(const json& call) {
    const json* const version = member(call, "jsonrpc");
    const json* const method = member(call, "method");
    const json* const id = member(call, "id");
    const json* const params = member(call, "params");
    if (version == nullptr || *version != "2.0" || method == nullptr || !method->is_string() ||
        (id != nullptr && !is_id(*id)) || (params != nullptr && !params->is_structured()))
        throw rpc_error(fault::not_a_request,
                        R"(a call is an object such as {"jsonrpc": "2.0", "id": 1, "method": "status", "params": {}})");
}

} // namespace

struct rpc_request::parts {
    void add(const json& id, const char* outcome, json content) {
        json whole{{"jsonrpc", "2.0"}, {"id", id}};
        whole[outcome] = std::move(content);
        answers += answers.empty() ? "" : ",";
        answers += whole.dump(-1, ' ', false, json::error_handler_t::replace);
    }
    void add_error(const json& id, const rpc_error& problem) {
        json content{{"code", static_cast<int>(problem.code)}, {"message", problem.what()}};
        if (problem.column != 0) content["data"] = {{"column", problem.column}};
        add(id, "error", std::move(content));
    }

    /// Nothing while it waits for ticks.
    std::optional<json> result_of(const json& call, service& app) {
        if (!stepping) {
            check_envelope(call);
            if (answers.size() >= most_answer_bytes)
                throw rpc_error(fault::refused, "the batch's answers have reached 16 MiB");
            json result = run_method(app, call["method"].get_ref<const std::string&>(), member(call, "params"));
            if (!app.awaits_ticks()) return result;
        }
        stepping = app.awaits_ticks();
        return stepping ? std::nullopt : std::optional(status_of(app));
    }

    bool answer(const json& call, service& app) {
        const json* const id = member(call, "id");
        const auto failed = [&](const rpc_error& problem) {
            stepping = false;
            if (id != nullptr || problem.code == fault::not_a_request)
                add_error(id != nullptr && is_id(*id) ? *id : json(), problem);
        };
        try {
            app.watch();
            std::optional<json> result = result_of(call, app);
            if (!result) return false;
            if (id != nullptr) add(*id, "result", *std::move(result));
        } catch (const rpc_error& problem) {
            failed(problem);
        } catch (const std::exception& thrown) {
            failed({fault::internal, thrown.what()});
        } catch (...) {
            failed({fault::internal, "the program threw what is no std::exception"});
        }
        return true;
    }

    json calls = json::array();
    std::size_t next = 0;
    bool is_batch = false;
    bool stepping = false; ///< The next call has begun.
    std::string answers;
};

rpc_request::rpc_request(std::string_view body) : parts_(std::make_unique<parts>()) {
    try {
        json whole = parse_body(body);
        if (whole.is_array() && (whole.empty() || whole.size() > most_calls))
            throw rpc_error(fault::not_a_request, "a batch has from 1 to 32 calls");
        parts_->is_batch = whole.is_array();
        if (parts_->is_batch)
            parts_->calls = std::move(whole);
        else
            parts_->calls.push_back(std::move(whole));
    } catch (const rpc_error& problem) {
        parts_->add_error({}, problem);
    }
}

rpc_request::~rpc_request() = default;

bool rpc_request::done() const noexcept { return parts_->next == parts_->calls.size(); }

bool rpc_request::work_on(service& app) {
    while (!done() && parts_->answer(parts_->calls[parts_->next], app)) ++parts_->next;
    return done();
}

std::string rpc_request::answer() const {
    return parts_->is_batch && !parts_->answers.empty() ? '[' + parts_->answers + ']' : parts_->answers;
}

bool save_request::work_on(service& app) {
    tick = app.app.clock().tick();
    try {
        bytes = save_bytes(app.app, app.options.schema);
    } catch (const std::exception& thrown) {
        bytes = error{{}, {}, thrown.what()};
    }
    return true;
}

} // namespace takt::detail::explore
