#pragma once

#include "util/say.hpp"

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
inline constexpr SettingName buffering_section{"[buffering]", say("“Buffering”")};
inline constexpr SettingName buffering_tables_section{"[buffering.tables]", say("“Answers on buffering”")};
inline constexpr SettingName server_section{"[[server]]", say("“Instances”")};
inline constexpr SettingName statuses_section{"[statuses]", say("“Status words”")};
inline constexpr SettingName period_hours{"period_hours", say("“Hours that ST10 covers”")};
inline constexpr SettingName servers{"servers", say("“Application servers”")};
inline constexpr SettingName archive_days{"archive_days", say("“Days in an archive”")};
inline constexpr SettingName minimum_days{"minimum_days", say("“Minimum days”")};
inline constexpr SettingName may_start{"may_start", say("“May start”")};

}  // namespace basiscope::named
