// Times calls between scripts and the game, through Migoi's public API and through Lua's C API. It prints lines of
// `call contender nanoseconds checksum`.
#include <fmt/core.h>

#include <functional>
#include <lua.hpp>
#include <memory>
#include <stdexcept>

#include <migoi/migoi.hpp>

#include "timing.hpp"

namespace {

using migoi::bench::must;

constexpr const char* script = R"(
extern int game_add(int a, int b);
extern pure float game_height(float x, float z);

int add(int a, int b) { return a + b; }

model Guard {
    int hp;
    int hurt(int amount) { hp += amount; return hp; }
}

int call_add(int count) {
    int sum = 0;
    for (var i in 0..count) sum = game_add(sum, 3);
    return sum;
}

int call_height(int count) {
    int above = 0;
    float x = 0.5;
    float z = 2;
    for (var i in 0..count) {
        if (game_height(x, z) > 1) above++;
    }
    return above;
}
)";

constexpr const char* lua_script = R"(
local game_add, game_height = game_add, game_height

function add(a, b) return a + b end

guard = {hp = 0}
function hurt(self, amount) local hp = self.hp + amount; self.hp = hp; return hp end

function call_add(count)
    local sum = 0
    for i = 1, count do sum = game_add(sum, 3) end
    return sum
end

function call_height(count)
    local above, x, z = 0, 0.5, 2.0
    for i = 1, count do
        if game_height(x, z) > 1 then above = above + 1 end
    end
    return above
end
)";

struct Level {
    float slope = 0.75F;
    [[nodiscard]] float height(float x, float z) const { return (x + z) * slope; }
};

[[noreturn]] void fail(const std::string& why) { throw std::runtime_error(why); }

int checked(const migoi::Result<int>& result) {
    if (!result) fail(result.error().message);
    return *result;
}

class MigoiGame {
public:
    MigoiGame() : program_(compile()), world_(program_, {.host = &level_}) {}

    int script_calls(const char* loop, int count) { return must(world_.call(function<int(int)>(loop), count)); }

    int call_function(int count) {
        const auto add = function<int(int, int)>("add");
        int sum = 0;
        for (int i = 0; i < count; ++i) sum = checked(world_.call(add, sum, 3));
        return sum;
    }

    int call_method(int count) {
        const auto hurt = function<int(int)>("Guard.hurt");
        const migoi::Entity guard = must(world_.spawn("Guard"));
        int hp = 0;
        for (int i = 0; i < count; ++i) hp = checked(world_.call(guard, hurt, 3));
        return hp;
    }

private:
    static migoi::Program compile() {
        migoi::Bindings game;
        game.function("game_add", [](int a, int b) { return a + b; });
        game.function("game_height", &Level::height).pure();
        return must(migoi::compile("calls.migoi", game, {.read = [](const std::string& /*path*/) { return script; }}));
    }

    template <class Signature>
    migoi::Function<Signature> function(const char* name) {
        return must(program_.function<Signature>(name));
    }

    Level level_;
    migoi::Program program_;
    migoi::World world_;
};

/// It keeps what it calls on Lua's stack, and its level in the state's extra space, which are the fastest ways.
class LuaGame {
public:
    LuaGame() {
        *static_cast<Level**>(lua_getextraspace(lua_)) = &level_;
        lua_register(lua_, "game_add", add);
        lua_register(lua_, "game_height", height);
        check(luaL_loadstring(lua_, lua_script));
        check(lua_pcall(lua_, 0, 0, 0));
    }

    int script_calls(const char* loop, int count) {
        lua_getglobal(lua_, loop);
        lua_pushinteger(lua_, count);
        return finish_call(1);
    }

    int call_function(int count) {
        lua_settop(lua_, 0);
        lua_getglobal(lua_, "add");
        int sum = 0;
        for (int i = 0; i < count; ++i) {
            lua_pushvalue(lua_, 1);
            lua_pushinteger(lua_, sum);
            lua_pushinteger(lua_, 3);
            sum = finish_call(2);
        }
        return sum;
    }

    int call_method(int count) {
        lua_settop(lua_, 0);
        lua_getglobal(lua_, "hurt");
        lua_getglobal(lua_, "guard");
        lua_pushinteger(lua_, 0);
        lua_setfield(lua_, 2, "hp");
        int hp = 0;
        for (int i = 0; i < count; ++i) {
            lua_pushvalue(lua_, 1);
            lua_pushvalue(lua_, 2);
            lua_pushinteger(lua_, 3);
            hp = finish_call(2);
        }
        return hp;
    }

private:
    static int add(lua_State* lua) {
        lua_pushinteger(lua, luaL_checkinteger(lua, 1) + luaL_checkinteger(lua, 2));
        return 1;
    }

    static int height(lua_State* lua) {
        const Level& level = **static_cast<Level**>(lua_getextraspace(lua));
        const auto x = static_cast<float>(luaL_checknumber(lua, 1));
        lua_pushnumber(lua, level.height(x, static_cast<float>(luaL_checknumber(lua, 2))));
        return 1;
    }

    void check(int status) {
        if (status != LUA_OK) fail(lua_tostring(lua_, -1));
    }

    int finish_call(int arguments) {
        check(lua_pcall(lua_, arguments, 1, 0));
        const auto result = static_cast<int>(lua_tointeger(lua_, -1));
        lua_pop(lua_, 1);
        return result;
    }

    Level level_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> owner_{luaL_newstate(), lua_close};
    lua_State* lua_ = owner_.get();
};

void time_calls(const char* call, const char* contender, int count, const std::function<int()>& work) {
    int checksum = 0;
    const double seconds = migoi::bench::seconds_of([&] { checksum = work(); });
    fmt::print("{} {} {} {}\n", call, contender, seconds * 1e9 / count, checksum);
}

/// The two take turns, so that a busy spell of the machine hits them alike.
void time_all(int count, int runs) {
    MigoiGame ours;
    LuaGame theirs;
    const auto time_both = [&](const char* call, const auto& work) {
        time_calls(call, "migoi", count, [&] { return work(ours); });
        time_calls(call, "lua", count, [&] { return work(theirs); });
    };
    for (int run = 0; run < runs; ++run) {
        time_both("function_out", [&](auto& game) { return game.script_calls("call_add", count); });
        time_both("method_out", [&](auto& game) { return game.script_calls("call_height", count); });
        time_both("function_in", [&](auto& game) { return game.call_function(count); });
        time_both("method_in", [&](auto& game) { return game.call_method(count); });
    }
}

}  // namespace

int main(int argc, char** argv) {
    return migoi::bench::report_failure([&] {
        migoi::bench::require(argc == 3, "usage: calls_bench CALLS RUNS");
        time_all(std::stoi(argv[1]), std::stoi(argv[2]));
    });
}
