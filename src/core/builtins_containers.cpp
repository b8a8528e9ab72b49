// Arrays and maps by type description. `call.type` is the container's type.
#include <utility>

#include <migoi/detail/array_lib.hpp>
#include <migoi/detail/integer.hpp>

#include "core/builtin_table.hpp"

namespace migoi::core {
namespace {

using detail::Items;
using detail::MapTable;
using detail::RawArray;
using Call = const BuiltinCall&;
namespace arrays = detail::arrays;
namespace items = detail::items;
namespace maps = detail::maps;

constexpr Effects allocates = effect::reads;
constexpr Effects may_fault = effect::reads | effect::faults;
constexpr Effects draws = may_fault | effect::writes;

RawArray& array(Call call) { return argument<RawArray>(call, 0); }
Items view(Call call) { return call.type.items(call.values[1]); }
Items edit(Call call) { return call.type.edit_items(call.site, call.values[1]); }
std::size_t stride(Call call) { return call.type.element().size(); }
MapTable*& map(Call call) { return argument<MapTable*>(call, 0); }
RawArray& empty_result(Call call) { return *new (call.values[0]) RawArray{}; }

template <items::Choice choice>
void choose(Call call) {
    call.type.element().copy(call.values[0], items::choose(call.site, view(call), stride(call), choice), 1);
}

void index_of(Call call) {
    const auto find_equal = [&](const auto& wanted) { give(call, items::find_equal(call.site, view(call), wanted)); };
    const Type element = call.type.element();
    if (element->kind == TypeKind::string) return find_equal(argument<detail::String>(call, 1));
    if (visit_scalar(element->kind, call.values[2], find_equal)) return;
    const auto matches = [&](const void* item) { return values_equal(call.site, element, item, call.values[2]); };
    give(call, items::find(call.site, view(call), stride(call), matches));
}

U32 writable_index(Call call, I32 index) {
    if (call.type->kind == TypeKind::array) arrays::make_writable(call.site, array(call), index, call.type.element());
    return detail::check_index(call.site, index, view(call).size);
}

void swap_elements(Call call) {
    const U32 first = writable_index(call, argument<I32>(call, 1));
    const U32 second = writable_index(call, argument<I32>(call, 2));
    items::swap(view(call), first, second, stride(call));
}

void sort(Call call) {
    const Items elements = edit(call);
    const auto sort_as = [&]<class T>(const T& /*sample*/) { detail::sort_ascending<T>(call.site, elements); };
    constexpr U64 sample = 0;
    if (!visit_scalar(call.type.element()->kind, &sample, sort_as)) sort_as(detail::String());
}

void add_growing(BuiltinTable& table) {
    table.add_generic("push", "void(inout A, sink T)", "$push(cx, {0}, {1})", allocates, [](Call call) {
        call.type.element().take(arrays::extend(call.site, array(call), 1, call.type.element()), call.values[2]);
    });
    table.add_generic("pop", "T(inout A)", "$pop(cx, {0})", may_fault, [](Call call) {
        call.type.element().take(call.values[0], arrays::detach_last(call.site, array(call), call.type.element()));
    });
    table.add_generic("insert", "void(inout A, int, sink T)", "$insert(cx, {0}, {1}, {2})", may_fault, [](Call call) {
        void* gap = arrays::open_gap(call.site, array(call), argument<I32>(call, 1), call.type.element());
        call.type.element().take(gap, call.values[3]);
    });
    table.add_generic("remove_at", "void(inout A, int)", "$remove_at(cx, {0}, {1})", may_fault, [](Call call) {
        arrays::remove_at(call.site, array(call), argument<I32>(call, 1), call.type.element());
    });
    table.add_generic("clear", "void(inout A)", "$clear({0})", effect::pure,
                      [](Call call) { arrays::clear(array(call), call.type.element()); });
    table.add_generic("resize", "void(inout A, int, T)", "$resize(cx, {0}, {1}, {2})", may_fault, [](Call call) {
        arrays::resize(call.site, array(call), argument<I32>(call, 1), call.values[3], call.type.element());
    });
    table.add_generic("append", "void(inout A, A)", "$append(cx, {0}, {1})", allocates, [](Call call) {
        const Items more = call.type.items(call.values[2]);
        arrays::append_range(call.site, array(call), more, 0, static_cast<I32>(more.size), call.type.element());
    });
    table.add_generic("$filled", "A(int, T)", "$filled<{E}>(cx, {0}, {1})", may_fault, [](Call call) {
        arrays::resize(call.site, empty_result(call), argument<I32>(call, 0), call.values[2], call.type.element());
    });
    table.add_generic("$array_length", "int(A)", "{.0}.length()", effect::pure,
                      [](Call call) { give(call, static_cast<I32>(view(call).size)); });
    table.add_generic("$lend", "void(inout A, A)", "$lend(cx, {0}, {1})", allocates, [](Call call) {
        arrays::lend(call.site, array(call), argument<RawArray>(call, 1), stride(call));
    });
    table.add_generic("$end_loan", "void(A)", "$end_loan(cx, {0})", effect::reads,
                      [](Call call) { detail::loans::close(call.site.world(), array(call).data); });
}

/// What a loop's twin tests.
void add_hoisted_checks(BuiltinTable& table) {
    table.add_generic("$can_read", "bool(C, int, int)", "{.0}.can_read({1}, {2})", effect::pure, [](Call call) {
        give(call, arrays::lie_below(argument<I32>(call, 1), argument<I32>(call, 2), view(call).size));
    });
    table.add_generic("$can_edit", "bool(A, int, int)", "{.0}.can_edit({1}, {2})", effect::pure, [](Call call) {
        give(call, arrays::can_edit(array(call), argument<I32>(call, 1), argument<I32>(call, 2)));
    });
    table.add<bool(I32, I32, I32)>("$can_count", lib::can_count);
    table.add<I32(I32, I32, I32)>("$count_turns", lib::count_turns);
    table.add<bool(detail::Site, I32, I32)>("$prepay", lib::prepay, effect::reads).cpp =
        "(!MIGOI_CHECKS || $prepay(cx, {0}, {1}))";
}

void add_items(BuiltinTable& table) {
    table.add_generic("slice", "T[](C, int, int)", "$slice(cx, {0}, {1}, {2})", may_fault, [](Call call) {
        arrays::append_range(call.site, empty_result(call), view(call), argument<I32>(call, 1), argument<I32>(call, 2),
                             call.type.element());
    });
    table.add_generic("index_of", "int(C, T)", "$index_of(cx, {0}, {1}{,#})", effect::reads, index_of);
    table.add_generic("fill", "void(inout C, T)", "$fill(cx, {0}, {1})", allocates,
                      [](Call call) { items::fill(call.site, edit(call), call.values[2], call.type.element()); });
    table.add_generic("swap", "void(inout C, int, int)", "$swap(cx, {0}, {1}, {2})", may_fault, swap_elements);
    table.add_generic("reverse", "void(inout C)", "$reverse(cx, {0})", allocates,
                      [](Call call) { items::reverse(call.site, edit(call), stride(call)); });
    table.add_generic("shuffle", "void(inout C)", "$shuffle(cx, {0})", draws,
                      [](Call call) { items::shuffle(call.site, edit(call), stride(call)); });
    table.add_generic("first", "T(C)", "$first(cx, {0})", may_fault, choose<items::Choice::first>);
    table.add_generic("last", "T(C)", "$last(cx, {0})", may_fault, choose<items::Choice::last>);
    table.add_generic("pick", "T(C)", "$pick(cx, {0})", draws, choose<items::Choice::random>);
    table.add_generic("$assign", "void(inout ?, ?)", "{.0} = {1}", effect::pure, [](Call call) {
        call.type.destroy(call.values[1], 1);
        call.type.copy(call.values[1], call.values[2], 1);
    });
    table.add_generic("$equal", "bool(?, ?)", "$equal(cx, {0}, {1}, {#})", effect::reads, [](Call call) {
        give(call, values_equal(call.site, call.type, call.values[1], call.values[2]));
    });
}

void add_sorting(BuiltinTable& table) {
    using detail::SortOrder;
    table.add_generic("$sort", "void(inout C)", "$sort(cx, {0})", allocates, sort);
    table.add<SortOrder(detail::Site, I32)>("$begin_sort", lib::begin_sort, allocates);
    table.add<bool(const SortOrder&)>("$is_sorting", lib::is_sorting);
    table.add<I32(const SortOrder&)>("$earlier_index", lib::earlier_index);
    table.add<I32(const SortOrder&)>("$later_index", lib::later_index);
    table.add<void(SortOrder&, bool)>("$continue_sort", lib::continue_sort);
    table.add_generic("$finish_sort", "void(inout C, int[])", "$finish_sort(cx, {0}, {1})", allocates, [](Call call) {
        detail::permute(call.site, edit(call), stride(call), argument<SortOrder>(call, 1));
    });
}

void add_bits(BuiltinTable& table) {
    table.add_generic("$get_bit", "bool(B, int)", "$get_bit(cx, {0}, {1})", effect::faults, [](Call call) {
        give(call, detail::bits::get(call.site, &argument<U8>(call, 0), call.type->count, argument<I32>(call, 1)));
    });
    table.add_generic("$set_bit", "void(inout B, int, bool)", "$set_bit(cx, {0}, {1}, {2})", effect::faults,
                      [](Call call) {
                          detail::bits::set(call.site, &argument<U8>(call, 0), call.type->count, argument<I32>(call, 1),
                                            argument<bool>(call, 2));
                      });
    table.add_generic("fill", "void(inout B, bool)", "$fill_bits({0}, {1})", effect::pure, [](Call call) {
        detail::bits::fill(&argument<U8>(call, 0), call.type->count, argument<bool>(call, 1));
    });
    table.add_generic("index_of", "int(B, bool)", "$find_bit({0}, {1})", effect::pure, [](Call call) {
        give(call, detail::bits::index_of(&argument<U8>(call, 0), call.type->count, argument<bool>(call, 1)));
    });
}

void add_maps(BuiltinTable& table) {
    table.add_generic("$map_length", "int(M)", "{.0}.length()", effect::pure,
                      [](Call call) { give(call, static_cast<I32>(map(call) != nullptr ? map(call)->count : 0)); });
    table.add_generic("contains", "bool(M, K)", "{.0}.contains({1})", effect::pure, [](Call call) {
        give(call, maps::find(map(call), call.values[2], call.type.entries()) != nullptr);
    });
    table.add_generic("get", "T(M, K, T)", "{.0}.get({1}, {2})", effect::pure, [](Call call) {
        const void* value = maps::find(map(call), call.values[2], call.type.entries());
        call.type.element().copy(call.values[0], value != nullptr ? value : call.values[3], 1);
    });
    table.add_generic("remove", "bool(inout M, K)", "{.0}.remove(cx, {1})", allocates, [](Call call) {
        give(call, maps::remove(call.site, map(call), call.values[2], call.type.entries()));
    });
    table.add_generic("clear", "void(inout M)", "{.0} = {T}()", effect::pure,
                      [](Call call) { maps::release(std::exchange(map(call), nullptr), call.type.entries()); });
    table.add_generic("keys", "K[](M)", "{.0}.keys(cx)", allocates, [](Call call) {
        const auto ops = call.type.entries();
        maps::collect(call.site, map(call), ops, decltype(ops)::key_offset, call.type.key(), empty_result(call));
    });
    table.add_generic("values", "T[](M)", "{.0}.values(cx)", allocates, [](Call call) {
        const auto ops = call.type.entries();
        maps::collect(call.site, map(call), ops, ops.value_offset(), call.type.element(), empty_result(call));
    });
}

}  // namespace

void add_containers(BuiltinTable& table) {
    add_growing(table);
    add_hoisted_checks(table);
    add_items(table);
    add_sorting(table);
    add_bits(table);
    add_maps(table);
}

}  // namespace migoi::core
