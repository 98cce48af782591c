#pragma once

#include "core/classroom/narration.h"
#include "widgets/tree/tree_scene.h"

#include <QFont>

#include <memory>

namespace coppice {

/// What a teacher has added to a replay, and what it is compared with.
struct StepFraming {
    std::string lessonTitle;
    std::string introduction;
    std::string conclusion;
    std::shared_ptr<const Model> modelBefore; ///< The table or an option has changed since this one.
};

/// One moment of a replay, ready to be drawn. Work for a worker.
struct StepFrame {
    StepFrame(const Replay &replay, std::size_t shownMoment, const NarrationOptions &options,
              const StepFraming &framing, const QFont &font, const Task &task);

    std::size_t moment;
    bool isAsking; ///< It shows the question, and not yet the answer.
    Narration told;
    std::shared_ptr<const TreeScene> scene;
    std::vector<NodeIndex> changedNodes;
    Selection listedRows; ///< Those concerned, then the others in play, then those that are struck out.
};

} // namespace coppice
