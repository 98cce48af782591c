#pragma once

#include "widgets/common/small_table.h"
#include "widgets/inspector/class_breakdown.h"
#include "widgets/rules/condition_editor.h"
#include "widgets/rules/rule_sheet.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QString>
#include <QWidget>

#include <memory>
#include <optional>

namespace coppice {

/// Tells about the selected rule and lets it be changed, or tells which rules fire for the selected row.
class RuleInspector : public QStackedWidget {
    Q_OBJECT

public:
    enum class Rows : std::uint8_t { Own, Wrong, Covered };

    explicit RuleInspector(QWidget *parent = nullptr);

    void showHint();

    /// Shows at once what the sheet knows. The rest follows with showReport.
    void showRule(std::shared_ptr<const RuleSheet> sheet, int line);
    void showReport(const RuleReport &report);
    void showRuling(std::shared_ptr<const RuleSheet> sheet, RowIndex row, const Ruling &ruling,
                    double prediction);

    /// Opens the fields for a new condition.
    void startCondition();
    Rows chosenRows() const { return static_cast<Rows>(m_rowChoice->checkedId()); }

signals:
    void rowsChosen();
    void lineChosen(int line);

    /// A term past the last is a new one, and no condition drops the term.
    void termRequested(std::size_t term, const std::optional<coppice::Condition> &condition);
    void conclusionRequested(std::optional<coppice::LabelIndex> label);

private:
    QWidget *createRulePanel();
    QWidget *createEditor();
    const Rule &rule() const { return m_sheet->shown->rules.parts()[m_line]; }
    bool isEditable() const { return m_sheet->predicts(); }
    QString nameOfLine(RuleIndex line) const;
    void offerConclusions();
    void editTerm(std::size_t term);
    void applyTerm();

    std::shared_ptr<const RuleSheet> m_sheet;
    int m_line = 0;
    std::size_t m_editedTerm = 0;
    std::vector<int> m_linkedLines; ///< Those of the overlaps or the firings.

    QLabel *m_title;
    QWidget *m_conclusionRow;
    QComboBox *m_conclusion;
    QLabel *m_summary;
    ClassBreakdown *m_classes;
    QButtonGroup *m_rowChoice;
    QLabel *m_termsHeading;
    SmallTable *m_terms;
    QPushButton *m_addTerm;
    QFrame *m_editorCard;
    ConditionEditor *m_editor;
    QLabel *m_editorFault;
    QPushButton *m_dropTerm;
    QLabel *m_overlapsHeading;
    SmallTable *m_overlaps;
    QLabel *m_rowTitle;
    QLabel *m_rowSummary;
    SmallTable *m_firings;
};

} // namespace coppice
