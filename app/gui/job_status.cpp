#include "app/gui/job_status.h"

#include "app/gui/job_runner.h"
#include "widgets/common/actions.h"
#include "widgets/common/labels.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace coppice {

JobStatus::JobStatus(JobRunner &jobs, QWidget *parent)
    : QWidget(parent),
      m_jobs(jobs),
      m_text(makeLabel(TextRole::Plain, {}, "jobText")),
      m_bar(named(new QProgressBar, "jobProgress", tr("Progress"))),
      m_cancel(makeAction(&jobs, {"cancel", tr("&Cancel"), tr("Ctrl+.")}, &JobRunner::cancelTitled))
{
    setObjectName("jobStatus");
    m_cancel->setShortcuts({QKeySequence::Cancel, m_cancel->shortcut()});
    m_text->setWordWrap(false);
    m_bar->setRange(0, 1000);
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(200, 10);
    auto *cancel = named(new QToolButton, "cancelButton", tr("Cancel"));
    cancel->setDefaultAction(m_cancel);
    cancel->setFixedHeight(fontMetrics().height() + 4);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_text);
    layout->addWidget(m_bar);
    layout->addWidget(cancel);

    m_delay.setSingleShot(true);
    m_delay.setInterval(120);
    connect(&m_delay, &QTimer::timeout, this, &QWidget::show);
    connect(&jobs, &JobRunner::changed, this, &JobStatus::refresh);
    refresh();
}

void JobStatus::refresh()
{
    const auto progress = m_jobs.progress();
    m_cancel->setEnabled(progress.has_value());
    if (!progress) {
        m_delay.stop();
        hide();
        return;
    }
    m_text->setText(progress->text);
    m_bar->setValue(qRound(progress->done * m_bar->maximum()));
    if (isHidden() && !m_delay.isActive())
        m_delay.start();
}

} // namespace coppice
