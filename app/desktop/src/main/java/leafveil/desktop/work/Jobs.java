package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.text;

import leafveil.client.PrivateClassifier;
import leafveil.desktop.kit.JobBar;

/** Long jobs that ask the server many times. */
public final class Jobs {
    private Jobs() {}

    /** Cancelling the job hangs up, and the job waits out a server that is busy or finds it too fast. */
    public static void attach(PrivateClassifier classifier, JobBar.Job job) {
        classifier.patient(
                refusal -> job.waiting(text("trouble." + refusal.trouble().name())));
        job.onCancel(classifier::close);
    }
}
