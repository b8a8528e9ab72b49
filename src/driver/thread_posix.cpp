#ifndef _WIN32
#include <pthread.h>

#include "driver/thread.hpp"

namespace migoi::driver {
namespace {

void* enter(void* work) {
    (*static_cast<std::function<void()>*>(work))();
    return nullptr;
}

}  // namespace

std::error_code run_on_new_thread(std::size_t stack_bytes, std::function<void()> work,
                                  const std::function<void()>& meanwhile) {
    pthread_attr_t attributes{};
    int failure = pthread_attr_init(&attributes);
    if (failure != 0) return {failure, std::generic_category()};
    pthread_t thread{};
    failure = pthread_attr_setstacksize(&attributes, stack_bytes);
    if (failure == 0) failure = pthread_create(&thread, &attributes, enter, &work);
    pthread_attr_destroy(&attributes);
    if (failure != 0) return {failure, std::generic_category()};
    meanwhile();
    pthread_join(thread, nullptr);
    return {};
}

}  // namespace migoi::driver
#endif
