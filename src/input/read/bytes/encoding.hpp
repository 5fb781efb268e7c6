#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "read/bytes/stream.hpp"
#include "util/diagnostic.hpp"

namespace basiscope {

inline constexpr const char* default_code_page = "WINDOWS-1252";

/// The name that the system knows for a code page given by name, Windows number or SAP number.
Result<std::string> find_encoding(std::string_view name);

/// The code page that markup declares as `keyword=NAME`. Empty for Unicode, and for what is not known.
std::string declared_code_page(std::string_view markup, std::string_view keyword);

/// The one encoding of a file: that of its mark or declaration, else UTF-8 if all of it is valid, else the
/// user's code page, which by default is Windows-1252. Any number of threads may convert at once.
class Encoding {
 public:
  /// `marked` and `code_page` may be empty. `reopen` gives the bytes anew, and is needed with a code page.
  explicit Encoding(std::string marked, std::string code_page = {}, std::function<Stream()> reopen = {});

  /// It counts unless the file has a mark, and must come before any text.
  void declare(const std::string& code_page);
  /// `text` must end with a whole character.
  void to_utf8(std::string& text);

  /// These three speak of the text that has been converted so far. The name is empty if nothing has shown it.
  std::string name() const;
  /// Whether the replacement character stands for a byte that could not be decoded.
  bool has_undecoded() const { return has_undecoded_; }
  /// Throws `Failure` if only a part is UTF-8, and the user has not said how to read the file.
  void refuse_mixture(const Message& remedy) const;

 private:
  std::string name_for(std::string_view text, bool is_valid_utf8);

  mutable std::mutex mutex_;
  std::string name_;
  std::string code_page_;
  std::function<Stream()> reopen_;
  bool is_assumed_;
  std::atomic<bool> is_mixed_ = false;
  std::atomic<bool> has_undecoded_ = false;
};

/// A text file without its mark, and with line feeds in place of lone carriage returns. UTF-16 is already
/// converted, so in `bytes` a separator or line end is one byte. The rest is left to `encoding`, so that it
/// can be done in chunks.
struct TextFile {
  Stream bytes;
  std::shared_ptr<Encoding> encoding;
};

/// `code_page` is the user's, from `find_encoding`.
TextFile open_text(const std::function<Stream()>& open, const std::string& code_page = {});

/// All of `text` in UTF-8.
Stream in_utf8(TextFile text);

/// All of a small file, as UTF-8 that ends in a line feed. Throws `Failure` if it is too large to be `what`,
/// such as "a profile".
std::string read_text(TextFile text, Phrase what);

}  // namespace basiscope
