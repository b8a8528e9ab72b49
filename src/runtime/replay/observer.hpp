// What recording and replaying have in common: following who has control, and summing up what scripts give the game.
#pragma once
#include <map>

#include "runtime/embed/session.hpp"
#include "runtime/replay/entries.hpp"

namespace migoi::embed {

/// One component of one entity.
struct RowKey {
    std::uint32_t type;
    std::uint32_t slot;

    auto operator<=>(const RowKey&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is the compiler's own.
};

/// One of the values of a call of an extern.
struct ExternValue {
    std::uint32_t index;
    core::Type type;
};

class Observer : public Tape {
public:
    explicit Observer(Session& session) : session_(session) {}

    void hand_to_scripts() final;
    void hand_to_game() final;
    void* reach(Entity entity, std::uint32_t type, void* row, bool is_added) final;

protected:
    /// Scripts are reaching this row, for the first time since the game had control or having just added it.
    /// Gives the row, which is null if there is none.
    virtual void* meet(Entity entity, std::uint32_t type, void* row, bool is_added) = 0;
    /// The scripts leave a row that they have met like this. See `contents_of`.
    virtual void leave(RowKey key, std::string contents) = 0;

    /// Runs `work` unless something has failed before. What it throws becomes `failure_`.
    template <class Work>
    void attempt(Work work) {
        if (failure_) return;
        try {
            work();
        } catch (...) {
            if (!failure_) failure_ = current_failure();
        }
    }

    /// The fields that scripts declare, without padding.
    [[nodiscard]] std::string contents_of(std::uint32_t type, const void* row) const;
    /// Writes those of them that a game could. False if the bytes are not those of such fields.
    bool fill_row(std::uint32_t type, void* row, std::string_view contents) const;

    /// What an extern gives back.
    [[nodiscard]] std::vector<ExternValue> outputs_of(const core::ExternInfo& declared) const;
    void add_arguments(const core::ExternInfo& declared, Entity me, void* const* values);

    /// Of the state without its components, and of all that scripts have passed to externs or left in components since
    /// the last call.
    [[nodiscard]] Value::List take_hashes();
    void forget_outputs() { outputs_ = 0; }

    [[nodiscard]] runtime::World& world() const { return *session_.world; }
    [[nodiscard]] bool is_final() const { return world().program->is_final(); }

    Session& session_;
    std::optional<Error> failure_;
    std::int64_t unheard_events_ = 0;  ///< Since the scripts got control.

private:
    static Error current_failure();

    bool do_scripts_have_control_ = false;
    std::map<RowKey, void*> lent_;
    std::uint64_t outputs_ = 0;
};

}  // namespace migoi::embed
