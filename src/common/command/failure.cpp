#include "common/command/failure.hpp"

#include <new>
#include <stdexcept>
#include <string_view>

#include "common/command/output.hpp"
#include "quintet/error.hpp"

namespace quintet::cli {

Failure failure_of(const std::exception_ptr& exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const ClosedPipe&) {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const LimitError& error) {
    return {error.what(), Exit::limit_reached};
  } catch (const std::bad_alloc&) {
    return {"out of memory", Exit::limit_reached};
  } catch (const std::length_error&) {
    return {"out of memory", Exit::limit_reached};
  } catch (const std::exception& error) {
    // oneTBB has no type of its own for this.
    if (std::string_view(error.what()).starts_with("pthread_create")) {
      return {"out of memory or processes for another thread; try --threads 1",
              Exit::limit_reached};
    }
    return {error.what(), Exit::bad_input};
  }
}

}  // namespace quintet::cli
