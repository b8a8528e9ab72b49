// Spells one routine out as instructions. Registers are handed out like a stack.
#pragma once
#include <exception>
#include <functional>
#include <map>

#include "compiler/bytecode/probes.hpp"
#include "compiler/ir/build.hpp"

namespace migoi::compiler {

/// A call whose callee's place is not known yet.
struct PendingCall {
    std::uint32_t instruction;
    const ir::Routine* callee;
};

/// For a function: its frame's address if it is a `defer` or filter, then its parameters.
core::ParameterRegisters parameter_registers(const ir::Routine& routine, std::uint32_t& end);

/// Whether an instruction takes this operator's right side as a number, if that is known.
bool has_constant_form(const ir::Expr& operation);

/// Whether the value can be computed straight into a register that it also reads.
bool writes_last(const ir::Expr& value);

/// What a routine with so many bytes of registers needs for each level that it takes.
inline std::uint32_t share_of_registers(std::uint32_t bytes, std::uint32_t levels) {
    return static_cast<std::uint32_t>(core::round_up(bytes / levels + 1, 2 * sizeof(void*)));
}

/// How a debugger's code differs. With either, nothing is inlined.
struct Debugging {
    Probes* probes = nullptr;
    bool is_apart = false;  ///< The routine is coded alone, so it calls through the world's table.
};

class RoutineCoder {
public:
    RoutineCoder(Assembler& assembler, const ir::Routine& routine, core::RoutineCode& code,
                 std::vector<PendingCall>& calls, Debugging debugging = {})
        : out_(assembler),
          probes_(debugging.probes),
          is_apart_(debugging.is_apart),
          routine_(routine),
          code_(code),
          calls_(calls),
          body_{&routine, routine.can_wait() ? core::frame_self_register : core::first_parameter_register,
                std::vector<Target>(routine.labels.size())} {}

    /// Gives the bytes of registers that the routine needs.
    std::uint32_t run();

private:
    using Expr = ir::Expr;
    using Stmt = ir::Stmt;

    enum class Access : std::uint8_t { read, write, replace };

    /// An address, or an element of the array there, which a load or store can reach in one instruction.
    struct Place {
        Address address;
        const ir::Type* array = nullptr;
        Register index = 0;
        std::uint32_t offset = 0;  ///< Within the element.
    };

    struct Target {
        Jumps breaks;
        Jumps continues;
        std::size_t owners = 0;
    };

    /// The routine whose statements are being written: this one, or one that is inlined in it.
    struct Body {
        const ir::Routine* routine;
        Register self;
        std::vector<Target> targets;  ///< By label.
        std::optional<Register> result;
        Jumps returns;
        std::size_t owners = 0;
    };

    /// Frees the registers that are taken while it lives, and releases what they own.
    class Scope {
    public:
        explicit Scope(RoutineCoder& coder) : coder_(coder), top_(coder.top_), owners_(coder.owners_.size()) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        /// Writing the releases takes memory, so it may throw. A routine that an exception has ended needs none.
        ~Scope() noexcept(false) {
            coder_.top_ = top_;
            if (coder_.owners_.size() == owners_ || std::uncaught_exceptions() > coder_.earlier_exceptions_) return;
            coder_.drop_from(owners_);
            coder_.disown_from(owners_);
        }

    private:
        RoutineCoder& coder_;
        std::uint32_t top_;
        std::size_t owners_;
    };

    // registers.cpp
    Register allocate(std::uint32_t size);
    void own(Register value, const ir::Type* type);
    void drop(Address value, const ir::Type* type);
    void drop_from(std::size_t first_owner);
    /// For values that have moved elsewhere.
    void disown_from(std::size_t first_owner);
    [[nodiscard]] Register self() const { return body_.self; }
    /// Sets the constants that a loop needs in registers before it begins.
    void hoist_constants(const Stmt& loop);
    Register frame_of(const ir::Routine* owner);

    // places.cpp
    /// The register that holds the value already, if one does.
    [[nodiscard]] std::optional<Register> resident(const Expr& value) const;
    /// A value that is no place is put in registers.
    Address address(const Expr& value, Access access = Access::read) { return reach(place(value, access), access); }
    Place place(const Expr& value, Access access);
    /// Gives a register with the address.
    Register component(const Expr& value, Access access);
    Place element(const Expr& value, Access access);
    Address local(const ir::Local& local);
    Address reach(const Place& place, Access access);
    Register pointer_to(Address address);
    void load(const Expr& value, Register to);
    void store(const Expr& target, const Expr& value);
    void store_plain(const Place& target, Register value, std::uint32_t size);

    // values.cpp
    /// For a value without strings, arrays or maps.
    Register operand(const Expr& value);
    Register temporary(const Expr& value);
    /// Constructs the value at `to`, which holds nothing.
    void into(const Expr& value, Register to);
    void text(const std::string& bytes, Register to);
    void aggregate(const Expr& value, Register to);
    void array_literal(const Expr& value, Register to);
    void choose(const Expr& value, Register to);
    void operation(const Expr& value, Op op, Register to);
    std::vector<std::vector<Address>> parts(std::span<const Expr> values);
    void append(Address string, std::span<const Expr> values, std::span<const std::vector<Address>> operands);
    /// Jumps if the condition comes out as `wanted`.
    void branch(const Expr& condition, bool wanted, Jumps& jumps);
    bool compare_and_branch(const Expr& condition, bool wanted, Jumps& jumps);

    // calls.cpp
    void call_builtin(const Expr& call, Register to);
    bool call_as_instruction(const Expr& call, Register to);
    void call(const Expr& call, Register to);
    void call_by_addresses(const Expr& call, Register to);
    void new_task(const Expr& call, Register to);

    // inlining.cpp
    [[nodiscard]] bool can_inline(const Expr& call) const;
    void inline_call(const Expr& call, const std::function<void()>& write_body);
    void inline_value(const Expr& call, Register to);
    bool inline_test(const Expr& call, bool wanted, Jumps& jumps);
    void inline_return(const Stmt& statement, Register result);

    // statements.cpp
    void block(const ir::Block& statements);
    void statement(const Stmt& statement);
    void frame_statement(const Stmt& statement);
    void let(const Stmt& statement);
    void update(const Stmt& statement);
    void if_else(const Stmt& chain);
    void switch_on(const Stmt& choice);
    void loop(const Stmt& loop);
    Jumps loop_back(const Stmt& loop);
    void return_value(const Expr* value);
    void wait(const Stmt& statement);
    void finish(detail::Flow flow);

    Assembler& out_;
    Probes* probes_;
    bool is_apart_;
    const ir::Routine& routine_;
    core::RoutineCode& code_;
    std::vector<PendingCall>& calls_;
    Body body_;
    std::unordered_map<const ir::Local*, Address> locals_;
    std::map<std::pair<std::uint64_t, std::uint32_t>, Register> constants_;  ///< By bits and size.
    std::vector<core::OwnedRegister> owners_;
    std::vector<const ir::Type*> owned_types_;
    std::uint32_t top_ = 0;
    std::uint32_t highest_ = 0;
    Register own_frame_ = core::frame_register;
    Address current_;  ///< The target of the `update` that is being written.
    const int earlier_exceptions_ = std::uncaught_exceptions();
};

}  // namespace migoi::compiler
