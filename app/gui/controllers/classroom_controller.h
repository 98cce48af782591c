#pragma once

#include "app/gui/controllers/controller.h"
#include "widgets/classroom/step_frame.h"

#include <QAction>
#include <QTimer>

#include <optional>

namespace coppice {

/// Records the learner's steps, and makes the frames, handouts and curves of the Steps page. When the table
/// or an option changes, it records again and says what became of the model.
class ClassroomController : public Controller {
    Q_OBJECT

public:
    explicit ClassroomController(const WindowParts &parts);

    /// What to step through. The learner and the table are those of the window.
    struct Script {
        StepFraming framing;
        std::optional<CrossValidation> folds;
        std::size_t firstMoment = 0;
    };
    void start(Script script);

    QAction *const stepAction;
    QAction *const foldsAction;
    QAction *const curveAction;
    QAction *const handoutAction;
    QAction *const worksheetAction;

signals:
    void startedByUser();

private:
    LearnerSpec currentSpec() const;
    void enableActions();
    void stepThroughFolds();
    void record();
    void followChanges();
    void makeFrame();
    void showCurve();
    void saveHandout(bool hasAnswers);

    std::optional<Script> m_script; ///< Nothing unless steps are on show.
    std::optional<LearnerSpec> m_recordedSpec;
    Dataset m_recordedData;
    QTimer m_settling;
};

} // namespace coppice
