#include "rewrite.hpp"

#include "tokens.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace takt::detail::scripting {
namespace {

constexpr std::string_view reserved_prefix = "takt__";
constexpr std::string_view count_step = " takt__left=takt__left-1 if takt__left<0 then takt__left=takt__slice() end ";

constexpr int concatenation_level = 8, unary_level = 11, power_level = 12;

/// How tightly a binary operator binds, or 0.
int level_of(const token& next) {
    static const std::map<std::string_view, int> levels{
        {"or", 1}, {"and", 2}, {"<", 3},  {">", 3},  {"<=", 3},  {">=", 3}, {"~=", 3},
        {"==", 3}, {"|", 4},   {"~", 5},  {"&", 6},  {"<<", 7},  {">>", 7}, {"..", concatenation_level},
        {"+", 9},  {"-", 9},   {"*", 10}, {"/", 10}, {"//", 10}, {"%", 10}, {"^", power_level}};
    const auto found = levels.find(next.text);
    return found != levels.end() ? found->second : 0;
}

/// Follows Lua's grammar, and notes what to put around its tokens.
class rewriter {
public:
    explicit rewriter(std::string_view source) : source_(source), tokens_(split_into_tokens(source)) {}

    rewritten run() {
        for (const token& each : tokens_)
            if (each.kind == token_kind::name && (each.text == "_ENV" || each.text.starts_with(reserved_prefix)))
                return {{},
                        "a script cannot use the name '" + std::string(each.text) + "'",
                        static_cast<int>(line_at(source_, offset_of(each)))};

        functions_.emplace_back();
        block();
        const std::string full = std::to_string(steps_in_a_slice - 1);
        std::string out = "local takt__slice,takt__refuse,takt__power,takt__length,takt__join=... "
                          "local takt__left,takt__loaded=" +
                          full + ",false return function() takt__left,takt__loaded=" + full +
                          ",true end,function(...)" + end_function();
        std::size_t copied = 0;
        for (const auto& [position, change] : edits_) {
            const std::string_view text = tokens_[position].text;
            out.append(source_.substr(copied, offset_of(tokens_[position]) - copied)).append(change.before);
            out.append(change.instead.empty() ? text : change.instead).append(change.after);
            copied = offset_of(tokens_[position]) + text.size();
        }
        out.append(source_.substr(copied)).append("\nend");
        return {std::move(out), {}, 0};
    }

private:
    struct edit {
        std::string before, after;
        std::string_view instead;
    };
    struct function_scope {
        std::vector<std::string_view> locals;
        bool written_from_inside = false;
    };

    [[nodiscard]] std::size_t offset_of(const token& found) const {
        return static_cast<std::size_t>(found.text.data() - source_.data());
    }
    [[nodiscard]] const token& next() const { return tokens_[at_]; }
    [[nodiscard]] bool next_is(std::string_view text) const { return next().text == text; }
    std::string_view take() { return next().kind == token_kind::end ? next().text : tokens_[at_++].text; }
    bool accept(std::string_view text) { return next_is(text) && !take().empty(); }
    std::vector<std::string_view>& locals() { return functions_.back().locals; }

    /// Takes `do` or `repeat`.
    void take_loop_start() {
        edits_[at_].after += count_step;
        take();
    }

    static std::string birth_of(std::size_t depth) { return "takt__born" + std::to_string(depth); }

    /// Gives what the function must start with: a note of when it was called, if inner functions write its locals.
    std::string end_function() {
        const bool noted = functions_.back().written_from_inside;
        functions_.pop_back();
        return noted ? " local " + birth_of(functions_.size()) + "=takt__loaded; " : " ";
    }

    void guard_write(std::size_t statement_start, std::string_view name) {
        for (std::size_t depth = functions_.size(); depth-- != 0;) {
            if (std::ranges::count(functions_[depth].locals, name) == 0) continue;
            if (depth + 1 == functions_.size()) return;
            functions_[depth].written_from_inside = true;
            edits_[statement_start].before +=
                " if " + birth_of(depth) + "~=takt__loaded then takt__refuse'" + std::string(name) + "' end ";
            return;
        }
    }

    [[nodiscard]] bool block_ends() const {
        return next().kind == token_kind::end || next_is("end") || next_is("else") || next_is("elseif") ||
               next_is("until");
    }

    /// `names` are its first locals.
    void block(const std::vector<std::string_view>& names = {}) {
        const std::size_t outer = locals().size();
        locals().insert(locals().end(), names.begin(), names.end());
        while (!block_ends()) statement();
        if (accept("until")) expression();
        locals().resize(outer);
    }

    void statement() {
        const std::size_t first = at_;
        if (accept(";") || accept("break")) return;
        if (accept("::")) {
            take();
            take();
        } else if (accept("goto")) {
            edits_[first].before += count_step;
            take();
        } else if (accept("do")) {
            block();
            take();
        } else if (next_is("while") || next_is("for")) {
            loop();
        } else if (next_is("repeat")) {
            take_loop_start();
            block();
        } else if (next_is("if")) {
            for (std::string_view word = take(); word != "end" && !word.empty(); word = take()) {
                if (word != "else") {
                    expression();
                    take();
                }
                block();
            }
        } else if (accept("function")) {
            const std::string_view name = take();
            if (next_is("(")) guard_write(first, name);
            bool is_method = false;
            while (next_is(".") || next_is(":")) {
                is_method = take() == ":";
                take();
            }
            function_body(is_method);
        } else if (accept("local")) {
            declaration();
        } else if (accept("return")) {
            if (!block_ends() && !next_is(";")) expressions();
        } else {
            call_or_assignment();
        }
    }

    void loop() {
        std::vector<std::string_view> names;
        if (take() == "for") {
            names = name_list();
            take(); // `=` or `in`
        }
        expressions();
        take_loop_start();
        block(names);
        take();
    }

    std::vector<std::string_view> name_list() {
        std::vector<std::string_view> names;
        do {
            names.push_back(take());
            if (accept("<")) { // <const> or <close>
                take();
                take();
            }
        } while (accept(","));
        return names;
    }

    void declaration() {
        if (accept("function")) {
            locals().push_back(take());
            return function_body(false);
        }
        const std::vector<std::string_view> names = name_list();
        if (accept("=")) expressions();
        locals().insert(locals().end(), names.begin(), names.end());
    }

    void call_or_assignment() {
        const std::size_t first = at_;
        if (next_is("(")) edits_[first].before += ';'; // the statement before may now end in a call
        do {
            const std::size_t target = at_;
            suffixed();
            if (at_ == target + 1) guard_write(first, tokens_[target].text);
        } while (accept(","));
        if (accept("=")) expressions();
    }

    void function_body(bool is_method) {
        functions_.emplace_back();
        if (is_method) locals().emplace_back("self");
        take();
        const std::vector<std::string_view> names = next_is(")") ? std::vector<std::string_view>() : name_list();
        const std::size_t closing = at_;
        take();
        block(names);
        take();
        edits_[closing].after += end_function().append(count_step);
    }

    void expressions() {
        do expression();
        while (accept(","));
    }

    /// Makes the tokens from `first` to here the arguments of a call. The inner brackets cut the last to one value.
    void wrap_in_call(std::size_t first, std::string_view function) {
        edits_[first].before.insert(0, " " + std::string(function) + "((");
        edits_[at_ - 1].after += "))";
    }

    void take_as_comma() {
        edits_[at_].instead = "),(";
        take();
    }

    /// Takes the operators that bind more tightly than `level`.
    void expression(int level = 0) {
        const std::size_t first = at_;
        if (accept("#")) {
            edits_[first].instead = " ";
            expression(unary_level);
            wrap_in_call(first, "takt__length");
        } else if (accept("not") || accept("-") || accept("~")) {
            expression(unary_level);
        } else {
            operand();
        }
        for (int found = level_of(next()); found > level; found = level_of(next())) {
            if (found == power_level) {
                take_as_comma();
                expression(power_level - 1);
                wrap_in_call(first, "takt__power");
            } else if (found == concatenation_level) {
                while (next_is("..")) {
                    take_as_comma();
                    expression(concatenation_level);
                }
                wrap_in_call(first, "takt__join");
            } else {
                take();
                expression(found);
            }
        }
    }

    void operand() {
        if (accept("function"))
            function_body(false);
        else if (next_is("{"))
            table();
        else if (next().kind == token_kind::name || next_is("("))
            suffixed();
        else
            take();
    }

    void suffixed() {
        if (take() == "(") {
            expression();
            take();
        }
        for (;;) {
            if (accept(".") || accept(":") || next().kind == token_kind::string) {
                take();
            } else if (accept("[") || accept("(")) {
                if (!next_is(")")) expressions();
                take();
            } else if (next_is("{")) {
                table();
            } else {
                return;
            }
        }
    }

    void table() {
        take();
        while (next().kind != token_kind::end && !accept("}")) {
            if (accept("[")) {
                expression();
                take();
            } else {
                expression(); // or the name of a field
            }
            if (accept("=")) expression();
            if (!accept(",")) accept(";");
        }
    }

    std::string_view source_;
    std::vector<token> tokens_;
    std::size_t at_ = 0;
    std::map<std::size_t, edit> edits_; ///< By the position of the token.
    std::vector<function_scope> functions_;
};

} // namespace

rewritten rewrite(std::string_view source) { return rewriter(source).run(); }

} // namespace takt::detail::scripting
