// The several results of a function, laid out like a struct with one field for each.
#pragma once

namespace migoi::detail {

inline constexpr int max_tuple_size = 8;

template <class... Items>
struct Tuple;

// clang-format off
template <class A, class B>
struct Tuple<A, B> { A item1; B item2; };
template <class A, class B, class C>
struct Tuple<A, B, C> { A item1; B item2; C item3; };
template <class A, class B, class C, class D>
struct Tuple<A, B, C, D> { A item1; B item2; C item3; D item4; };
template <class A, class B, class C, class D, class E>
struct Tuple<A, B, C, D, E> { A item1; B item2; C item3; D item4; E item5; };
template <class A, class B, class C, class D, class E, class F>
struct Tuple<A, B, C, D, E, F> { A item1; B item2; C item3; D item4; E item5; F item6; };
template <class A, class B, class C, class D, class E, class F, class G>
struct Tuple<A, B, C, D, E, F, G> { A item1; B item2; C item3; D item4; E item5; F item6; G item7; };
template <class A, class B, class C, class D, class E, class F, class G, class H>
struct Tuple<A, B, C, D, E, F, G, H> { A item1; B item2; C item3; D item4; E item5; F item6; G item7; H item8; };
// clang-format on

}  // namespace migoi::detail
