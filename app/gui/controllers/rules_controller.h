#pragma once

#include "app/gui/controllers/controller.h"
#include "widgets/rules/rule_sheet.h"

#include <QAction>
#include <QString>

#include <memory>
#include <optional>

namespace coppice {

/// Shows the current model in the rule browser, and follows the rule or the row that is selected.
class RulesController : public Controller {
    Q_OBJECT

public:
    explicit RulesController(const WindowParts &parts);

    /// Null until the current model's rules have been worked out.
    const RuleSheet *sheet() const { return m_sheet.get(); }
    std::optional<RuleIndex> selectedRule() const;

    /// Selects this rule once the next revision of the model is shown.
    void selectNext(std::optional<RuleId> rule, bool startsCondition);

    QAction *const explainRowAction;

signals:
    void changed();

private:
    void followRun();
    void chooseSource(int source);
    void load();
    void show(std::shared_ptr<const RuleSheet> sheet);
    void offerSources();
    void inspect(int line);
    void showReportedRows();
    void explain(RowIndex row);
    void explainGridRow();

    Dataset m_trainingData; ///< That of the model on show.
    bool m_isRevision = false;
    bool m_isLoaded = false;
    std::shared_ptr<const RuleSheet> m_sheet;
    std::shared_ptr<const RuleReport> m_report;
    std::optional<RuleId> m_selected;
    bool m_startsCondition = false;
    std::optional<RowIndex> m_rowToExplain;

    QString m_testFile;
    bool m_showsTestRows = false;
    std::optional<Dataset> m_testTable; ///< Once it has been read for this run.
    std::optional<std::size_t> m_level;
};

} // namespace coppice
