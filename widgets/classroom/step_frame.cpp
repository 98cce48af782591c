#include "widgets/classroom/step_frame.h"

#include "core/classroom/model_changes.h"
#include "core/io/read_options.h"

#include <QCoreApplication>

namespace coppice {
namespace {

Selection listRows(const Narration &told, const Replay &replay)
{
    Selection listed = told.rows;
    RowSet isListed(replay.data().rowCount(), listed);
    for (const RowSpan rows :
         {told.rowsInPlay ? RowSpan(*told.rowsInPlay) : RowSpan(), RowSpan(replay.recording().table.rows)}) {
        for (const WeightedRow &row : rows) {
            if (!isListed.contains(row.row))
                listed.push_back(row);
            isListed.insert(row.row);
        }
    }
    return listed;
}

} // namespace

StepFrame::StepFrame(const Replay &replay, std::size_t shownMoment, const NarrationOptions &options,
                     const StepFraming &framing, const QFont &font, const Task &task)
    : moment(shownMoment), told(narrate(replay, moment, options, task)), listedRows(listRows(told, replay))
{
    isAsking = options.hidesAnswer && told.question;
    const Schema &schema = replay.data().schema();
    if (told.drawn)
        scene = std::make_shared<const TreeScene>(
            std::make_shared<const Model>(
                Model(told.singledOut ? againstTheRest(schema, *told.singledOut) : schema, {}, {},
                      std::move(*told.drawn))),
            font, task, told.looks);
    if (moment == 0 && !framing.introduction.empty()) {
        told.title = framing.lessonTitle;
        told.text = framing.introduction + " " + told.text;
    }
    if (moment + 1 < replay.size())
        return;
    if (framing.modelBefore) {
        ModelChanges changes = changesBetween(*framing.modelBefore, *replay.recording().model);
        told.title = QCoreApplication::translate("coppice::StepFrame", "After the change").toStdString();
        told.text += " " + changes.summary;
        told.table = std::move(changes.table);
        changedNodes = std::move(changes.nodes);
    } else if (!framing.conclusion.empty()) {
        told.text += " " + framing.conclusion;
    }
}

} // namespace coppice
