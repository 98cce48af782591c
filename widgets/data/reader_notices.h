#pragma once

#include "core/io/read_options.h"
#include "widgets/common/labels.h"
#include "widgets/common/notice_bar.h"

namespace coppice {

/// The reader's notes, each with a button for each remedy, which hands it to `take`.
inline std::vector<Notice> noticesOf(const std::vector<Note> &notes,
                                     const std::function<void(const Remedy &)> &take)
{
    std::vector<Notice> notices;
    for (const Note &note : notes) {
        Notice &notice = notices.emplace_back(Notice{toQt(note.text)});
        for (const Remedy &remedy : note.remedies)
            notice.choices.push_back({toQt(remedy.action), [=] { take(remedy); }});
    }
    // What may have been misread matters more than what is certain.
    std::ranges::stable_partition(notices, [](const Notice &notice) { return !notice.choices.empty(); });
    return notices;
}

} // namespace coppice
