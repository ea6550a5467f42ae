package leafveil.models.training.search;

import java.util.List;
import leafveil.models.compiler.Parameters;
import leafveil.models.training.data.Syllabus;
import leafveil.models.training.learning.Course;
import leafveil.models.training.learning.Learner;
import leafveil.models.training.learning.Objective;
import leafveil.models.training.learning.Step;

/** First-order DARTS: the weights learn from training batches, and the blends' shares from held-out ones, in turn. */
record Darts(Learner learner, Syllabus syllabus) implements Course.Pupil {

    private record Only(boolean shares) implements Objective {
        @Override
        public boolean learns(Parameters.Slot slot) {
            return (slot.role() == Parameters.Role.SHARES) == shares;
        }
    }

    @Override
    public List<float[]> state() {
        return learner.state();
    }

    @Override
    public float learn(Step step) {
        if (step.mayChoose()) {
            learner.learn(step.heldOut(syllabus), new Only(true));
        }
        return learner.learn(step, new Only(false));
    }

    @Override
    public String report() {
        return learner.report(syllabus);
    }
}
