#pragma once

#include "widgets/classroom/step_frame.h"

#include <QByteArray>
#include <QFont>
#include <QPalette>
#include <QString>

namespace coppice {

/// A replay's steps as a document, on white. Work for a worker.
class Handout {
public:
    /// Without the answers it has only the steps that ask something, each with room to work it out.
    Handout(const Replay &replay, const StepFraming &framing, bool hasAnswers, const QFont &font,
            const Task &task);

    /// The contents of a file of the kind that the suffix names: "pdf" or "html".
    QByteArray fileContents(const QString &suffix) const;

private:
    void addStep(const StepFrame &frame, const Replay &replay, int number);
    QString pictureOf(const StepFrame &frame) const;
    QString candidatesOf(const SplitRanking &ranking, const Schema &schema) const;

    QFont m_font;
    QPalette m_palette;
    QString m_title;
    QString m_body;
};

} // namespace coppice
