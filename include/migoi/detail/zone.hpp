// How generated code tells a profiler of the calls that pass the runtime by.
#pragma once
#include <migoi/detail/context.hpp>

namespace migoi::detail {

/// Lasts for one call of a routine.
class ZoneScope {
public:
    MIGOI_INLINE explicit ZoneScope(Site site) {
        if (site.api().begin_zone != nullptr) [[unlikely]]
            level_ = site.api().begin_zone(*site.level, site.where) ? site.level : nullptr;
    }
    ZoneScope(const ZoneScope&) = delete;
    ZoneScope& operator=(const ZoneScope&) = delete;
    MIGOI_INLINE ~ZoneScope() {
        if (level_ != nullptr) [[unlikely]]
            level_->api->end_zone(*level_);
    }

private:
    Context* level_ = nullptr;
};

}  // namespace migoi::detail

// Even unused, a zone in each function costs optimised code too much, so the release configuration must ask for them.
#if defined(MIGOI_DEBUG) || (defined(MIGOI_PROFILE) && !defined(MIGOI_FINAL))
#define MIGOI_ZONE const ::migoi::detail::ZoneScope migoi_zone(cx)
#else
#define MIGOI_ZONE static_cast<void>(0)
#endif
