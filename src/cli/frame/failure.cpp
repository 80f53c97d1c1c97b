#include "cli/frame/failure.hpp"

#include <new>
#include <stdexcept>

#include "cli/frame/output.hpp"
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
    return {error.what(), Exit::bad_input};
  }
}

}  // namespace quintet::cli
