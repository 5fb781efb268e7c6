#pragma once

#include "util/say.hpp"

namespace basiscope {

/// A section or key of the config, with the label that the web app's form gives it.
struct ConfigName {
  std::string_view typed;
  Phrase label;

  Message message() const { return as_setting(typed, say("“{label}”", label)); }
};

}  // namespace basiscope

/// The commands and the keys of the config that sentences name. An `Option` is an argument by itself.
namespace basiscope::named {

inline constexpr SettingName tables_command{"`basiscope tables`", say("the list “What to export”")};
inline constexpr SettingName buffer_sql_command{"`basiscope buffer sql`", say("the statement check")};
inline constexpr SettingName plan_command{"`basiscope plan`", say("the retention plan")};
inline constexpr SettingName config_command{"`basiscope config`", say("the config's template")};
inline constexpr SettingName inspect_command{"`basiscope inspect`", say("the list of files")};
inline constexpr SettingName print_sql_command{"`basiscope collect --print-sql`",
                                               say("the manual's page on collecting")};
inline constexpr SettingName extractor_command{"`basiscope extractor`", say("basiscope's ABAP extractor")};

inline constexpr SettingName table_option{"--table", say("“Map columns”")};
inline constexpr ConfigName buffering_section{"[buffering]", say("Buffering")};
inline constexpr ConfigName buffering_tables_section{"[buffering.tables]", say("Answers on buffering")};
inline constexpr ConfigName server_section{"[[server]]", say("Instances")};
inline constexpr ConfigName system_section{"[[system]]", say("Systems")};
inline constexpr ConfigName statuses_section{"[statuses]", say("Status words")};
inline constexpr ConfigName period_hours{"period_hours", say("Hours that ST10 covers")};
inline constexpr ConfigName servers{"servers", say("Application servers")};
inline constexpr ConfigName archive_days{"archive_days", say("Days in an archive")};
inline constexpr ConfigName minimum_days{"minimum_days", say("Minimum days")};
inline constexpr ConfigName memory_limit{"memory_limit", say("HANA's allocation limit")};
inline constexpr ConfigName memory_used{"memory_used", say("Used memory")};
inline constexpr ConfigName memory_price{"memory_price", say("Price of memory")};
inline constexpr ConfigName memory_growth{"memory_growth", say("Growth of memory")};
inline constexpr ConfigName rows_per_night{"rows_per_night", say("Rows a night")};
inline constexpr ConfigName may_start{"may_start", say("May start")};

}  // namespace basiscope::named
