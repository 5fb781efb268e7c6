#include "read/bytes/unpack.hpp"

#include <algorithm>
#include <set>

#include "read/bytes/archive.hpp"
#include "read/bytes/gzip.hpp"
#include "read/bytes/left_out.hpp"
#include "read/limits.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Holds what has come out to the share of the file that has gone in, so that it refuses early.
class ExpansionGuard final : public ByteStream {
 public:
  ExpansionGuard(Stream unpacked, std::int64_t packed_size)
      : unpacked_(std::move(unpacked)), packed_size_(packed_size) {}

  std::size_t read(char* buffer, std::size_t size) override {
    const std::size_t count = unpacked_->read(buffer, size);
    position_ += static_cast<std::int64_t>(count);
    limits::check_expansion(
        static_cast<std::int64_t>(std::min(progress(), 1.0) * static_cast<double>(packed_size_)), position_);
    return count;
  }
  double progress() const override { return unpacked_->progress(); }

 private:
  Stream unpacked_;
  std::int64_t packed_size_;
  std::int64_t position_ = 0;
};

bool is_office_document(const std::vector<Source>& members) {
  return std::any_of(members.begin(), members.end(), [](const Source& member) {
    return equals_ignoring_case(member.name, "xl/workbook.xml") || member.name == "[Content_Types].xml" ||
           member.name == "mimetype";
  });
}

/// A hidden folder stands for all that it holds.
std::set<std::string> hidden_among(const std::vector<Source>& members) {
  std::set<std::string> hidden;
  for (const Source& member : members) {
    if (!is_clutter(member.name)) continue;
    std::size_t end = member.name.find('/');
    while (!is_clutter(member.name.substr(0, end))) end = member.name.find('/', end + 1);
    hidden.insert(member.name.substr(0, end));
  }
  return hidden;
}

/// The limits are on all that one file holds, at any depth.
class Unpacker {
 public:
  Unpacker(std::int64_t packed_size, const TakeFile& take) : packed_size_(packed_size), take_(take) {}

  void enter(const Source& source, int depth) try {
    constexpr std::size_t tar_magic_at = 257;
    if (depth > limits::deepest_archive)
      throw Failure(
          {.cause = say("archives are nested too deeply"), .remedy = say("Unpack the outer ones first.")});
    std::string head;
    append_from(*source.open(), head, 512);
    if (head.starts_with("\x1F\x8B")) {
      enter(decompressed(source, gunzip), depth + 1);
    } else if (head.starts_with("\x28\xB5\x2F\xFD")) {
      enter(decompressed(source, unzstd), depth + 1);
    } else if (head.starts_with("PK\x03\x04") ||
               (head.size() > tar_magic_at && head.compare(tar_magic_at, 5, "ustar") == 0)) {
      enter_archive(source, depth);
    } else {
      take_(source, {});
    }
  } catch (const Failure& failure) {
    rethrow_in(source.name, failure);
  }

 private:
  std::function<Stream()> guarded(std::function<Stream()> open) const {
    return [open = std::move(open), size = packed_size_] {
      return std::make_unique<ExpansionGuard>(open(), size);
    };
  }

  Source decompressed(const Source& packed, Stream (*open)(Stream)) const {
    return {.name = packed.name,
            .size = packed.size,
            .open = guarded([packed, open] { return open(packed.open()); }),
            .named_directly = packed.named_directly};
  }

  void enter_archive(const Source& archive, int depth) {
    std::vector<Source> members = archive_members(archive, limits::most_members - members_);
    members_ += members.size();
    for (Source& member : members) {
      limits::check_expansion(packed_size_, member.size);
      limits::check_expansion(packed_size_, declared_size_ += member.size);
      member.open = guarded(std::move(member.open));
    }
    if (is_office_document(members)) return take_(archive, members);
    std::stable_sort(members.begin(), members.end(),
                     [](const Source& a, const Source& b) { return a.name < b.name; });
    for (const std::string& hidden : hidden_among(members))
      take_(left_out_as_hidden(archive.name + '/' + hidden), {});
    std::erase_if(members, [](const Source& member) { return is_clutter(member.name); });
    for (Source& member : members) {
      member.name = archive.name + '/' + member.name;
      member.named_directly = archive.named_directly && members.size() == 1;
      enter(member, depth + 1);
    }
  }

  std::int64_t packed_size_;
  const TakeFile& take_;
  std::size_t members_ = 0;
  std::int64_t declared_size_ = 0;
};

}  // namespace

void unpack(const Source& file, const TakeFile& take) {
  Unpacker(file.size, take).enter(file, 0);
}

}  // namespace basiscope
