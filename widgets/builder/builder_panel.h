#pragma once

#include "widgets/builder/split_editor.h"
#include "widgets/inspector/class_breakdown.h"
#include "widgets/inspector/ranked_splits_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QWidget>

#include <memory>
#include <optional>

namespace coppice {

/// The selected node of a tree by hand: every attribute's best split, an editor for the one that is picked,
/// and the node's own settings.
class BuilderPanel : public QWidget {
    Q_OBJECT

public:
    explicit BuilderPanel(QWidget *parent = nullptr);

    void showNode(const Model &model, NodeIndex node);
    void showSuggestions(const std::shared_ptr<const Suggestions> &suggestions, const Model &model,
                         NodeIndex node);

    /// The children that the split in the editor would give.
    void showChildren(const Tree &tree, NodeIndex node, const Schema &schema);

    void hideChildren() { m_children->hide(); }

    RankedSplitsPanel *splits() const { return m_splits; }
    SplitEditor *editor() const { return m_editor; }
    bool keepsBelow() const { return m_keepsBelow->isChecked(); }
    void enableEditing(bool isEnabled);

signals:
    void applyRequested();
    void missingRouteChosen(coppice::BranchIndex route);
    void conclusionChosen(std::optional<coppice::LabelIndex> label);

private:
    void offerChoices(const Model &model, NodeIndex node);

    QLabel *m_title;
    QLabel *m_note;
    ClassBreakdown *m_classes;
    QLabel *m_choiceName;
    QComboBox *m_choice; ///< A leaf's class, or where a split sends missing values.
    RankedSplitsPanel *m_splits;
    SplitEditor *m_editor;
    QLabel *m_children;
    QPushButton *m_apply;
    QCheckBox *m_keepsBelow;
    bool m_isLeaf = true;
};

} // namespace coppice
