#pragma once

// The text of a pasted solution, and of the driver that goes with it.

#include <set>
#include <string>
#include <string_view>

#include "teach/judge/language.hpp"

namespace quintet::cli::judge {

struct Source {
  std::string path;
  const Language& language;
  std::string code;  ///< UTF-8, with plain spaces and line ends.
};

/// Requires: `language_of(path)` is not null.
/// Throws: IoError. InputError if the file is no text. LimitError if it is too large.
Source read_source(const std::string& path);

/// `code` with the language's dropped statements and rewrites. Every line keeps its number.
std::string fitted_to_driver(std::string_view code, const Language& language);

/// The language's driver, with just those of its `#if` sections that `names` holds.
std::string driver_text(const Language& language, const std::set<std::string_view>& names);

inline bool mentions(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

/// The first of the language's pieces of advice that fits a rejected solution, or nothing.
std::string_view advice_for(const Source& source, std::string_view messages);

}  // namespace quintet::cli::judge
