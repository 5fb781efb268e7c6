#pragma once

#include "buffer/advice/decide.hpp"

namespace basiscope {

/// What to choose in a table's technical settings.
Message se13_setting(const TableUse& use, Buffering buffering);

/// The question for the owner of a table's data.
Message staleness_question(const TableUse& use, const BufferSystem& system);

/// The label of a modelled saving.
Phrase saving_label(const BufferSystem& system);

/// A note on a table that saves `saved_s`, with the advice's reason as its summary. The factors are evidence
/// if they were weighed for what the rule advises.
Finding table_finding(const Rule& rule, const BufferAdvice& advice, const BufferSystem& system,
                      Message action, double saved_s, bool with_factors = true);

/// The finding for advice that changes a table's setting.
Finding setting_finding(const Rule& rule, const BufferAdvice& advice, const BufferSystem& system);

}  // namespace basiscope
