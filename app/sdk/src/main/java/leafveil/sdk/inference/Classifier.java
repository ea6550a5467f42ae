package leafveil.sdk.inference;

import java.io.IOException;
import leafveil.models.spec.ModelSpec;
import leafveil.protocol.api.Inference;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** A model that can be asked, wherever it runs. */
public interface Classifier {
    ModelSpec spec() throws IOException;

    /** The model's name or the crop that the user asked for. One of the model's crops narrows it to that crop. */
    default String wanted() {
        return "";
    }

    /** Set where another model answers in place of the usual one. */
    default @Nullable Fallback fallback() throws IOException {
        return null;
    }

    /** {@code inputFor} makes the input for the spec in force, which can change with the connection. */
    Inference classify(IOFunction<ModelSpec, int[]> inputFor) throws IOException;

    default Inference classify(int[] input) throws IOException {
        return classify(_ -> input);
    }
}
