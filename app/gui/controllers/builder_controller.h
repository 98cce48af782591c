#pragma once

#include "app/gui/controllers/tree_edit_controller.h"
#include "core/handwork/suggestions.h"

#include <QString>

#include <functional>
#include <memory>
#include <optional>

namespace coppice {

/// Fills the builder's panel for the selected node, and scores the split in its editor before it is made.
class BuilderController : public Controller {
    Q_OBJECT

public:
    BuilderController(const WindowParts &parts, TreeEditController &edits);

signals:
    void relearnRequested();

private:
    struct Trial {
        Split split;
        std::function<void(const QString &)> tell; ///< Gets the figures in a line.
    };

    NodeIndex selectedNode() const;
    void connectPanel();
    void followRun();
    void showScore();
    void showNotices();
    void inspect();
    void editPicked(bool triesIt);
    Split editedSplit() const;
    void applyPicked();
    void splitOnColumn(ColumnIndex column);
    void drawOnPlane();
    void tryOut(Trial trial);

    TreeEditController &m_edits;
    bool m_isConnected = false;
    std::shared_ptr<const Suggestions>
        m_suggestions; ///< Null while those for the selected node are on their way.
    bool m_isEditorReady = false;
    std::function<void()> m_whenReady;
    std::optional<Trial>
        m_nextTrial; ///< A drag moves faster than its figures, and only the latest place counts.
};

} // namespace coppice
