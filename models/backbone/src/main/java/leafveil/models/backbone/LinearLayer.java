package leafveil.models.backbone;

/** A linear layer, with a row of weights for each output. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LinearLayer(float[] weights, float[] bias) {
    static LinearLayer read(Safetensors file, String name) {
        return new LinearLayer(file.get(name + ".weight"), file.get(name + ".bias"));
    }

    int outputs() {
        return bias.length;
    }

    int inputs() {
        return weights.length / bias.length;
    }

    /** With a LayerScale fused in. */
    LinearLayer scaled(float[] gains) {
        var result = new LinearLayer(weights.clone(), bias.clone());
        int inputs = inputs();
        for (int output = 0; output < outputs(); output++) {
            result.bias[output] *= gains[output];
            for (int input = 0; input < inputs; input++) {
                result.weights[output * inputs + input] *= gains[output];
            }
        }
        return result;
    }

    /** For each output, the step at which its largest weight fills a signed byte. */
    float[] scales() {
        float[] scales = new float[outputs()];
        int inputs = inputs();
        for (int output = 0; output < scales.length; output++) {
            float largest = 1e-10f;
            for (int input = 0; input < inputs; input++) {
                largest = Math.max(largest, Math.abs(weights[output * inputs + input]));
            }
            scales[output] = largest / Byte.MAX_VALUE;
        }
        return scales;
    }

    /** The weights in steps, with a column for each output. */
    byte[] quantised(float[] scales) {
        byte[] steps = new byte[weights.length];
        int inputs = inputs();
        for (int output = 0; output < scales.length; output++) {
            for (int input = 0; input < inputs; input++) {
                steps[input * scales.length + output] =
                        (byte) Math.round(weights[output * inputs + input] / scales[output]);
            }
        }
        return steps;
    }
}
