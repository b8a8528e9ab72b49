#include "runtime/embed/temporaries.hpp"

#include "runtime/stack_watch.hpp"

namespace migoi::embed {

Temporaries::~Temporaries() {
    for (const Owned* at = newest_; at != nullptr; at = at->older) {
        if (at->cpp == nullptr) at->type.destroy(at->values, 1);
        for (std::size_t i = 0; i < at->count; ++i) at->cpp->destroy(detail::item_at(at->values, i, at->cpp->size));
    }
}

Temporaries::Owned& Temporaries::own(const CppType* cpp, core::Type type, std::size_t size, std::size_t alignment) {
    void* values = std::memset(memory_.allocate(std::max<std::size_t>(size, 1), alignment), 0, size);
    newest_ = new (memory_.allocate(sizeof(Owned), alignof(Owned))) Owned{newest_, cpp, type, values, 0};
    return *newest_;
}

void* Temporaries::make(const CppType& type, std::size_t count) {
    if (type.kind == Kind::fixed_array && type.construct == nullptr) return make(*type.parts[0], count * type.length);
    Owned& owned = own(&type, {}, type.size * count, type.alignment);
    for (; owned.count < count; ++owned.count) type.construct(detail::item_at(owned.values, owned.count, type.size));
    return owned.values;
}

void* Temporaries::make(core::Type type) { return own(nullptr, type, type.size(), alignof(std::uint64_t)).values; }

std::span<const void*> addresses_in(const CppType& type, const void* container, Temporaries& temporaries) {
    const std::size_t count = type.parts.size() * (type.kind == Kind::tuple ? 1 : type.count(container));
    auto* addresses = static_cast<const void**>(temporaries.make(*detail::cpp_type<const void*>, count));
    if (type.list != nullptr) {
        type.list(container, addresses);
    } else {
        for (std::size_t i = 0; i < count; ++i)
            addresses[i] = core::offset_by(type.data(container), i * type.parts[0]->size);
    }
    return {addresses, count};
}

void check_nesting(std::uint32_t depth) {
    if (depth > detail::max_value_depth || runtime::is_too_deep_for_stack(depth))
        throw Refusal{"a value is nested too deeply"};
}

}  // namespace migoi::embed
