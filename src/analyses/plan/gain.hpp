#pragma once

#include "report/bounds.hpp"
#include "retention/decide.hpp"

namespace basiscope {

/// What some decisions remove, as figures that say "at most" where the exports prove no more.
class Gain {
 public:
  Gain& add(const Stock& stock, const Mass& removed);

  Value rows() const { return at_most(has_bound_rows, mass.rows); }
  /// These are empty where no such size is known.
  Value in(Space space) const { return part(space, mass.in(space)); }
  Value disk() const { return in(Space::disk); }
  Value memory() const { return in(Space::memory); }
  /// For the keys that have one size: the disk, or memory where the lists give nothing else.
  Value bytes() const { return in(space_); }
  /// For a part of the gain.
  Value part(Space space, Bytes size) const {
    return when(of(space).is_known, at_most(is_bound(space), size));
  }
  /// The size of the rows stands for that of their files.
  ArchiveSpace archive() const { return {mass.database.count}; }
  bool is_bound(Space space) const { return of(space).is_bound; }
  /// "3 GB in memory and about 8 GB on disk". Empty if nothing is freed, or no size is known.
  Message sizes() const;

  Mass mass;
  bool has_bound_rows = false;
  /// Some of the disk rests on usual row lengths.
  bool is_assumed = false;

 private:
  struct Basis {
    bool is_known = false;
    bool is_bound = false;
  };
  const Basis& of(Space space) const { return space == Space::memory ? memory_ : disk_; }

  Basis disk_;
  Basis memory_;
  Space space_ = Space::memory;
};

}  // namespace basiscope
