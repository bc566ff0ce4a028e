#pragma once

// One loaded version of a script: its interpreters, and what its systems have to report.
// The app's systems hold it, so it lives until the last of them is replaced.

#include "interpreter.hpp"

#include <takt/ext/lua/script.hpp>

#include <condition_variable>
#include <memory>
#include <mutex>

namespace takt::detail::scripting {

class program : public std::enable_shared_from_this<program> {
public:
    /// Runs the top level, in as many interpreters as could be busy at once on so many threads.
    static result<std::shared_ptr<program>> make(std::string_view source, std::string file,
                                                 const takt::lua::options& settings, unsigned threads);

    [[nodiscard]] const declarations& declared() const noexcept { return interpreters_[0]->declared; }

    /// Looks its names up in the app's world anew, and puts its systems into the app. Each keeps the place of the
    /// system of its name.
    result<> put_systems(app_ref app);
    /// A system whose query hands out this tag, or null. It waits for nobody, so it cannot follow a change to fields.
    [[nodiscard]] const system_declaration* system_taking_tag(std::string_view name) const;
    /// Gives the handlers what the systems have left for them.
    void deliver_reports();

private:
    struct report {
        std::vector<std::string> printed;
        std::vector<error> errors;
    };

    void run(std::size_t position, const system_context& context);
    void deliver(const report& finished) const;

    std::string file_;
    takt::lua::options settings_;
    std::vector<std::unique_ptr<interpreter>> interpreters_;
    binding bound_;
    std::vector<report> reports_; ///< One for each system, which alone writes it during a tick.

    std::mutex idle_lock_;
    std::condition_variable one_is_idle_;
    std::vector<interpreter*> idle_;
};

} // namespace takt::detail::scripting
