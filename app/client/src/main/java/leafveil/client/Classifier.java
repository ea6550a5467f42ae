package leafveil.client;

import java.io.IOException;
import leafveil.inference.cost.Cost;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Profile;

/** A model that can be asked, wherever it is. */
public interface Classifier {
    /** What was released, under which terms, and what it cost. */
    record Result(Profile terms, Answer answer, Cost cost) {}

    Profile terms() throws IOException;

    /** What the user asked for. Where that is one of the model's crops, it narrows the model to that crop. */
    default String wanted() {
        return "";
    }

    /** See {@link ModelChoice#notice}. */
    default String notice() throws IOException {
        return "";
    }

    /** {@code inputFor} makes the input for the plan in force, which can change with the connection. */
    Result classify(Input inputFor) throws IOException;

    default Result classify(int[] input) throws IOException {
        return classify(_ -> input);
    }

    /** A model's input. */
    interface Input {
        int[] of(Profile plan) throws IOException;
    }
}
