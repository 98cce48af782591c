#include "widgets/common/manual_window.h"

#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QBoxLayout>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolBar>

namespace coppice {
namespace {

/// Markdown gives tables no padding, and style sheets do not reach it.
void loosenTables(const QTextBrowser &browser)
{
    for (QTextFrame *frame : browser.document()->rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(browser.palette().mid());
            format.setCellSpacing(0);
            format.setCellPadding(5);
            format.setTopMargin(8);
            format.setBottomMargin(12);
            table->setFormat(format);
        }
    }
}

} // namespace

ManualWindow::ManualWindow(QWidget *parent)
    : QWidget(parent, Qt::Window), m_browser(named(new QTextBrowser, "manual", tr("The manual")))
{
    setWindowTitle(tr("Coppice Manual"));
    resize(860, 680);
    m_browser->setFrameShape(QFrame::NoFrame);
    m_browser->setFont(scaledFont(font(), 1.1));
    m_browser->document()->setDocumentMargin(24);

    connect(m_browser, &QTextBrowser::sourceChanged, this, [this] { loosenTables(*m_browser); });

    auto *tools = new QToolBar;
    tools->addAction(makeAction(this, {"manualContents", tr("Contents")}, [this] { showPage("index.md"); }));
    QAction *back =
        makeAction(m_browser, {"manualBack", tr("Back"), QKeySequence::Back}, &QTextBrowser::backward);
    back->setEnabled(false);
    connect(m_browser, &QTextBrowser::backwardAvailable, back, &QAction::setEnabled);
    tools->addAction(back);
    addAction(makeAction(this, {"closeManual", tr("Close"), QKeySequence::Cancel}, &QWidget::close));

    stackTightly(this, {tools, m_browser}, m_browser);
}

void ManualWindow::showPage(const QString &fileName)
{
    m_browser->setSource(QUrl("qrc:/docs/" + fileName));
    show();
    raise();
    activateWindow();
}

} // namespace coppice
